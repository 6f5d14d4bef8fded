package zone

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		"Europe/Berlin": "Europe/Berlin", "europe/berlin": "Europe/Berlin", " BERLIN ": "Europe/Berlin",
		"america/new york": "America/New_York", "New York": "America/New_York", "buenos aires": "America/Argentina/Buenos_Aires",
		"UTC+8": "UTC+8", "utc + 8": "UTC+8", "GMT+08:00": "UTC+8", "+0800": "UTC+8", "ＵＴＣ＋８": "UTC+8",
		"UTC−5": "UTC-5", "utc+5:30": "UTC+5:30", "UTC+10": "UTC+10", "utc-0": "UTC", "utc": "UTC",
		"北京": "Asia/Shanghai", "pst": "America/Los_Angeles",
		"": "", "UTC+15": "", "UTC+8:10": "", "Mars/Olympus": "", "Local": "", "../etc/passwd": "",
	} {
		if got, ok := Parse(typed); got != want || ok != (want != "") {
			t.Errorf("Parse(%q) = %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestOffsetsRunEastOfGreenwich(t *testing.T) {
	for name, want := range map[string]int{"UTC+8": 8 * 3600, "UTC-3:30": -3*3600 - 1800, "Asia/Shanghai": 8 * 3600, "UTC": 0} {
		if _, got := time.Unix(1.8e9, 0).In(Load(name)).Zone(); got != want {
			t.Errorf("%s is %d s from UTC", name, got)
		}
	}
}

func TestEveryNameAndAliasLoads(t *testing.T) {
	for name := range strings.FieldsSeq(names) {
		if Load(name).String() != name {
			t.Errorf("%s does not load", name)
		}
	}
	for line := range strings.Lines(aliases) {
		alias, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if got, _ := Parse(alias); got != name || Load(name).String() != name {
			t.Errorf("%s gives %q", alias, got)
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, want := range map[string]string{"berl": "Europe/Berlin", "Europe/Berlim": "Europe/Berlin", "shangai": "Asia/Shanghai", "utc+2": "UTC+2", "": "UTC", "eastern": "America/New_York"} {
		if got := Suggest(typed, 3); len(got) > 3 || !slices.Contains(got, want) {
			t.Errorf("Suggest(%q) = %q, want %s among at most 3", typed, got, want)
		}
	}
}
