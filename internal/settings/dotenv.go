package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// readDotenv reads a file as any editor may have saved it. It parses line by
// line, because the library's errors quote the rest of the file, secrets included.
func readDotenv(path string) (map[string]string, error) {
	values := map[string]string{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(path + ".txt"); err == nil {
			return values, fmt.Errorf("%[1]s.txt has to be named %[1]s; an editor has added the .txt", path)
		}
		return values, nil
	}
	if err != nil {
		return values, err
	}
	var problems []error
	for i, line := range strings.Split(decode(data), "\n") {
		// The library takes anything without a separator for a value with no name.
		pair, err := godotenv.Unmarshal(narrowName(line))
		if _, nameless := pair[""]; err != nil || nameless {
			problems = append(problems, fmt.Errorf("%s line %d is not NAME=value, or has a quote that is not closed", path, i+1))
			continue
		}
		for name, value := range pair {
			// An example's empty line further down must not undo a value added at the top.
			if name = strings.ToUpper(name); value != "" || values[name] == "" {
				values[name] = value
			}
		}
	}
	return values, errors.Join(problems...)
}

// narrowName undoes an East Asian keyboard's full-width forms in the name and
// the equals sign. The value is left alone, for it may be a path or a password.
func narrowName(line string) string {
	end := strings.IndexAny(line, "=＝")
	if end < 0 {
		return line
	}
	_, size := utf8.DecodeRuneInString(line[end:])
	return width.Fold.String(line[:end]) + "=" + line[end+size:]
}

func decode(data []byte) string {
	var fallback transform.Transformer = transform.Nop
	switch bytes.IndexByte(data, 0) {
	case 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case 1:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(fallback), data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "", "\x1a", "").Replace(string(data))
}
