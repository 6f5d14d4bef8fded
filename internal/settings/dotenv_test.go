package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func save(t *testing.T, name, text string) (dotenv string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, ".env")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const plain = "DISCORD_TOKEN=abc.def\nDATABASE_URL=游戏.db\n"
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, bom).NewEncoder().String(plain)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := mustLoad(t, noFile, strings.Fields(plain)...)
	for name, text := range map[string]string{
		"plain":              plain,
		"Notepad":            "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"carriage returns":   strings.ReplaceAll(plain, "\n", "\r"),
		"no last line break": strings.TrimSpace(plain),
		"PowerShell":         utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16LE, no BOM":   utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no BOM":   utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"shell":              "export DISCORD_TOKEN='abc.def' # mine\nexport DATABASE_URL=\"游戏.db\"\n",
		"spaced, lower case": "\n  discord_token = abc.def  \n\nDatabase_Url =游戏.db\n",
		"from a web page":    "DISCORD_TOKEN=\u00a0“abc.def”\u200b\nDATABASE_URL=游戏.db\n",
		"full-width":         "ＤＩＳＣＯＲＤ＿ＴＯＫＥＮ＝abc.def\nDATABASE_URL＝游戏.db\n",
		"header's prefix":    "DISCORD_TOKEN=Bot abc.def\nDATABASE_URL=游戏.db\n",
		"above the example":  plain + "DISCORD_TOKEN=\n",
	} {
		if got, err := Load(nil, save(t, ".env", text)); err != nil || got != want {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestEnvironmentWins(t *testing.T) {
	s := mustLoad(t, save(t, ".env", "DISCORD_TOKEN=file\nLOG_LEVEL=warn\nLOG_FORMAT=json\n"), "DISCORD_TOKEN=", `LOG_LEVEL="debug"`)
	if s.Discord() || s.LogLevel != "debug" || s.LogFormat != "json" {
		t.Errorf("got %+v", s)
	}
}

func TestBrokenLinesAreNamedButNotQuoted(t *testing.T) {
	_, err := Load(nil, save(t, ".env", "hunter2\n# fine\nDISCORD_TOKEN=\"hunter2\nLOG_LEVEL=loud\n"))
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("got %v", err)
	}
	for _, want := range []string{".env line 1 ", ".env line 3 ", "LOG_LEVEL must"} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}

func TestExtensionAddedByAnEditor(t *testing.T) {
	if _, err := Load(nil, save(t, ".env.txt", "DISCORD_TOKEN=abc\n")); err == nil || !strings.Contains(err.Error(), "added the .txt") {
		t.Errorf("got %v", err)
	}
}
