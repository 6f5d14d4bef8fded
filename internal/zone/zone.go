// Package zone reads time zones as people type them.
package zone

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // containers and Windows have no zone files

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// The standard library cannot list its zones.
//
//go:generate sh -c "unzip -Z1 \"$(go env GOROOT)/lib/time/zoneinfo.zip\" | grep / | grep -v ^Etc/ | LC_ALL=C sort > names.txt"
//go:embed names.txt
var names string

// aliases holds what people say that the zone database does not: a name and its zone on each line.
//
//go:embed aliases.txt
var aliases string

// UTC is the zone of a community that has chosen none.
const UTC = "UTC"

var offsetPattern = regexp.MustCompile(`^(?:utc|gmt)?([+-])(\d{1,2})(?::?(00|30|45))?$`)

// Parse returns the proper name of a zone typed as "europe/berlin", "New York" or "UTC+8".
func Parse(text string) (name string, ok bool) {
	key := fold(text)
	if seconds, ok := offset(key); ok {
		return offsetName(seconds), true
	}
	for line := range strings.Lines(aliases) {
		if alias, name, _ := strings.Cut(strings.TrimSpace(line), " "); alias == key {
			return name, true
		}
	}
	var cities []string
	for name := range strings.FieldsSeq(names) {
		if fold(name) == key {
			return name, true
		}
		if city(name) == key {
			cities = append(cities, name)
		}
	}
	// A city listed twice is mostly one zone under an old and a new name.
	if len(cities) == 0 || slices.ContainsFunc(cities, func(other string) bool { return !alike(cities[0], other) }) {
		return "", false
	}
	return cities[0], true
}

// Load returns the zone with a name from Parse, or UTC if there is none.
func Load(name string) *time.Location {
	if seconds, ok := offset(fold(name)); ok {
		return time.FixedZone(name, seconds)
	}
	if zone, err := time.LoadLocation(name); err == nil {
		return zone
	}
	return time.UTC
}

// Suggest returns up to limit zones that text may be the start or a misspelling of.
func Suggest(text string, limit int) []string {
	key := fold(text)
	if key == "" {
		common := []string{UTC, "America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Berlin", "Asia/Kolkata", "Asia/Shanghai", "Australia/Sydney"}
		return common[:min(limit, len(common))]
	}
	distances := map[string]int{}
	for name := range strings.FieldsSeq(names) {
		switch {
		case strings.HasPrefix(city(name), key):
			distances[name] = 0
		case strings.Contains(fold(name), key):
			distances[name] = 1
		default:
			if d := min(levenshtein.ComputeDistance(key, fold(name)), levenshtein.ComputeDistance(city(key), city(name))); d <= min(2, len(key)/3) {
				distances[name] = 2 + d
			}
		}
	}
	if name, ok := Parse(text); ok {
		distances[name] = -1
	}
	var found []string
	for name := range distances {
		found = append(found, name)
	}
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(distances[a]-distances[b], strings.Compare(a, b)) })
	return found[:min(limit, len(found))]
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '_', '\u00a0':
			return -1
		case '−', '–':
			return '-'
		}
		return r
	}, strings.ToLower(width.Fold.String(text)))
}

func city(name string) string { return fold(name[strings.LastIndex(name, "/")+1:]) }

func alike(a, b string) bool {
	for _, month := range []time.Month{time.January, time.July} {
		if !time.Date(2026, month, 1, 0, 0, 0, 0, Load(a)).Equal(time.Date(2026, month, 1, 0, 0, 0, 0, Load(b))) {
			return false
		}
	}
	return true
}

// offset reads a folded "utc+8" as seconds east of Greenwich.
func offset(key string) (seconds int, ok bool) {
	parts := offsetPattern.FindStringSubmatch(key)
	if parts == nil {
		return 0, false
	}
	hours, _ := strconv.Atoi(parts[2])
	minutes, _ := strconv.Atoi(parts[3])
	if seconds = (hours*60 + minutes) * 60; parts[1] == "-" {
		seconds = -seconds
	}
	return seconds, -12*3600 <= seconds && seconds <= 14*3600
}

func offsetName(seconds int) string {
	if seconds == 0 {
		return UTC
	}
	sign := "+"
	if seconds < 0 {
		sign, seconds = "-", -seconds
	}
	return strings.TrimSuffix(fmt.Sprintf("UTC%s%d:%02d", sign, seconds/3600, seconds/60%60), ":00")
}
