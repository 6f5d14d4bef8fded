package daily_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/daily"
	"github.com/hitormiss-bot/hitormiss/internal/notation"
	"github.com/hitormiss-bot/hitormiss/internal/rescue"
	"github.com/hitormiss-bot/hitormiss/internal/zone"
)

func at(t *testing.T, text string) time.Time {
	t.Helper()
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

// People compare results across installations and releases, so these may never change.
func TestPinnedPuzzles(t *testing.T) {
	for date, want := range map[string]struct {
		number daily.Day
		piles  string
	}{
		"2026-01-01": {1, "T:QK7A3KATA5TT8 7:2JJA56AKKA79T89J632T554K8K 9:73QA66KA5JTJ24957QK9JT8A8T762T8335A2KQ6"},
		"2026-12-25": {359, "5:7A9572296684T J:7A6J828J585K44A255T9KA89K3 2:499629TJQTKA8865T3392JQ256T4Q82545437J3"},
		"2028-02-29": {790, "6:88KAJ847667Q9 6:7897456QK3JT93K7T7A96532TQ 5:7AA63K2K36655K3J5426J2TTQQ78A3K998Q54J7"},
	} {
		day := daily.DayAt(at(t, date+"T12:00:00Z"), time.UTC)
		var piles []string
		for _, pile := range day.Puzzle() {
			text := notation.Letter(pile.Count) + ":"
			for _, card := range pile.Cards() {
				text += notation.Letter(card)
			}
			piles = append(piles, text)
		}
		if got := strings.Join(piles, " "); day != want.number || got != want.piles {
			t.Errorf("%s is puzzle %d: %s", date, day, got)
		}
	}
}

func TestTenYearsHaveOneBestAnswerEach(t *testing.T) {
	first := daily.DayAt(at(t, "2026-12-01T00:00:00Z"), time.UTC)
	for day := first; day < first+3660; day++ {
		for i, pile := range day.Puzzle() {
			// Each card hits for exactly one start.
			var hits [engine.Ranks]int
			for position, card := range pile.Cards() {
				hits[(int(card)-1-position+engine.DeckSize)%engine.Ranks]++
			}
			jammed := hits[pile.Count-1] == 0
			slices.Sort(hits[:])
			if pile.Len() != 13*(i+1) || !jammed || hits[12] == hits[11] {
				t.Fatalf("puzzle %d, jam %d: %v from %v", day, i+1, pile.Cards(), pile.Count)
			}
		}
	}
}

func TestMarks(t *testing.T) {
	seen := map[daily.Mark]bool{}
	for day := range daily.Day(20) {
		pile := day.Puzzle()[1]
		_, possible := rescue.Best(pile)
		for _, pick := range rescue.Choices(pile) {
			want, known := map[int]daily.Mark{0: daily.Best, 1: daily.OneShort}[possible-pile.Hits(pick)]
			if !known {
				want = daily.Off
			}
			if seen[want] = true; daily.MarkOf(pile, pick) != want {
				t.Errorf("%d of %d hits is marked %d", pile.Hits(pick), possible, daily.MarkOf(pile, pick))
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("only marks %v came up", seen)
	}
}

func TestHoursAcrossDaylightSaving(t *testing.T) {
	for _, tc := range []struct {
		zone, date string
		hour       int
		want       string
	}{
		{"Europe/Berlin", "2027-03-27", 9, "2027-03-27T08:00:00Z"},
		{"Europe/Berlin", "2027-03-28", 9, "2027-03-28T07:00:00Z"},
		{"Europe/Berlin", "2027-03-28", 2, "2027-03-28T01:00:00Z"},    // skipped
		{"Europe/Berlin", "2027-10-31", 2, "2027-10-31T00:00:00Z"},    // repeated
		{"America/New_York", "2027-03-14", 2, "2027-03-14T07:00:00Z"}, // skipped
		{"America/New_York", "2027-11-07", 1, "2027-11-07T05:00:00Z"}, // repeated
		{"America/Havana", "2027-03-14", 0, "2027-03-14T05:00:00Z"},   // a day with no midnight
		{"UTC+5:45", "2027-01-01", 0, "2026-12-31T18:15:00Z"},
	} {
		day := daily.DayAt(at(t, tc.date+"T00:00:00Z"), time.UTC)
		if got := day.At(tc.hour, zone.Load(tc.zone)); !got.Equal(at(t, tc.want)) {
			t.Errorf("%d:00 on %s in %s is %v, want %s", tc.hour, tc.date, tc.zone, got.UTC(), tc.want)
		}
	}
}

func TestNextPostSkipsMissedDays(t *testing.T) {
	now := at(t, "2027-03-10T12:00:00Z")
	today := daily.DayAt(now, time.UTC)
	for posted, want := range map[daily.Day]string{today - 5: "2027-03-10T09:00:00Z", today: "2027-03-11T09:00:00Z", today + 1: "2027-03-12T09:00:00Z"} {
		if got := daily.NextPost(posted, 9, time.UTC, now); !got.Equal(at(t, want)) {
			t.Errorf("after a post %d days ago: %v, want %s", today-posted, got, want)
		}
	}
}

func TestStreaks(t *testing.T) {
	var s daily.Streak
	for _, step := range []struct {
		day          daily.Day
		length, best int
	}{{10, 1, 1}, {11, 2, 2}, {11, 2, 2}, {10, 2, 2}, {12, 3, 3}, {14, 1, 3}} {
		if s = s.With(step.day); s.Length != step.length || s.Best != step.best {
			t.Errorf("after day %d: %+v", step.day, s)
		}
	}
	if s.On(15) != 1 || s.On(16) != 0 {
		t.Errorf("a streak up to day 14 is %d on day 15 and %d on day 16", s.On(15), s.On(16))
	}
}
