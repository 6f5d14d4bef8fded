package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func finish(t rapid.TB, players int, deck engine.Deck) engine.Result {
	t.Helper()
	game, err := engine.NewGame(players, deck)
	if err != nil {
		t.Fatal(err)
	}
	return game.Finish()
}

// solve returns Solve's result after holding it to the reference.
func solve(t rapid.TB, players int, deck engine.Deck) engine.Result {
	t.Helper()
	got, err := engine.Solve(players, deck)
	if want := finish(t, players, deck); err != nil || got != want {
		t.Fatalf("Solve(%d, %v) = %v, %v\nwant %v", players, deck, got, err, want)
	}
	return got
}

func TestRecordedGames(t *testing.T) {
	data, err := os.ReadFile("../testdata/details.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("no games")
	}
	for i, row := range rows {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		given := numbers(t, fields[0]+" "+fields[1])
		var deck engine.Deck
		for at, card := range given[1:] {
			deck[at] = engine.Rank(card)
		}
		result := solve(t, given[0], deck)
		verdict := "jams"
		if result.Cleared() {
			verdict = "clears"
		}
		var last, sizes []int
		for _, seat := range result.Seats[:result.Players] {
			last, sizes = append(last, int(seat.LastCard)), append(sizes, seat.Pile.Len())
		}
		got := fmt.Sprintln(verdict, result.Rounds, last, sizes)
		if want := fmt.Sprintln(fields[2], fields[3], numbers(t, fields[4]), numbers(t, fields[5])); got != want {
			t.Errorf("game %d: got %swant %s", i+1, got, want)
		}
	}
}

func numbers(t *testing.T, text string) []int {
	t.Helper()
	var all []int
	for field := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, n)
	}
	return all
}

// anyDeck draws decks that shuffles hardly ever give: few ranks, or long runs
// of hits, which flood the next seat with a large pile.
func anyDeck(t *rapid.T) engine.Deck {
	if rapid.Bool().Draw(t, "nearly ordered") {
		deck := engine.Ordered().Cut(rapid.IntRange(0, 2).Draw(t, "cut"))
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, engine.DeckSize-1), 0, 20).Draw(t, "changed") {
			deck[at] = engine.Rank(rapid.IntRange(1, engine.Ranks).Draw(t, "rank"))
		}
		return deck
	}
	ranks := rapid.SliceOfN(rapid.IntRange(1, engine.Ranks), 1, 2*engine.Ranks).Draw(t, "ranks")
	var deck engine.Deck
	for i := range deck {
		deck[i] = engine.Rank(rapid.SampledFrom(ranks).Draw(t, "card"))
	}
	return deck
}

func solveAnyDeck(t *rapid.T) {
	solve(t, rapid.IntRange(1, engine.MaxSeats).Draw(t, "players"), anyDeck(t))
}

func TestSolveMatchesGameOnAnyDeck(t *testing.T) {
	seedRapid(t)
	rapid.Check(t, solveAnyDeck)
}

func FuzzSolve(f *testing.F) {
	f.Add([]byte(strings.Repeat("hit or miss ", 400)))
	f.Fuzz(rapid.MakeFuzz(solveAnyDeck))
}

func TestSolveMatchesGameOnShuffles(t *testing.T) {
	var endings [engine.Endings]int
	for i, deck := range shuffles(1000) {
		result := solve(t, i%engine.MaxSeats+1, deck)
		endings[result.Left()/engine.Ranks]++
	}
	for ending, games := range endings {
		if games == 0 {
			t.Errorf("no game left %d cards", ending*engine.Ranks)
		}
	}
}

func TestImpossibleGames(t *testing.T) {
	high := engine.Ordered()
	high[51] = engine.King + 1
	for _, test := range []struct {
		players int
		deck    engine.Deck
		want    error
	}{
		{0, engine.Ordered(), engine.ErrSeats},
		{engine.MaxSeats + 1, engine.Ordered(), engine.ErrSeats},
		{1, engine.Deck{}, engine.ErrRank},
		{1, high, engine.ErrRank},
	} {
		_, solveErr := engine.Solve(test.players, test.deck)
		_, gameErr := engine.NewGame(test.players, test.deck)
		if !errors.Is(solveErr, test.want) || !errors.Is(gameErr, test.want) {
			t.Errorf("%d players, %v: got %v and %v, want %v", test.players, test.deck, solveErr, gameErr, test.want)
		}
	}
}

func TestSolveDoesNotAllocate(t *testing.T) {
	decks := shuffles(100)
	allocations := testing.AllocsPerRun(1, func() {
		for i, deck := range decks {
			if _, err := engine.Solve(i%engine.MaxSeats+1, deck); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func shuffles(n int) []engine.Deck {
	source, decks := rand.NewPCG(1, 2), make([]engine.Deck, n)
	for i := range decks {
		decks[i] = engine.Shuffle(source)
	}
	return decks
}

// BenchmarkSolve also reports how many times as fast as Game.Finish it is.
func BenchmarkSolve(b *testing.B) {
	decks := shuffles(10_000) // too many for the branch predictor to learn
	const sample = 1000
	start := time.Now()
	for i, deck := range decks[:sample] {
		finish(b, i%engine.MaxSeats+1, deck)
	}
	reference := time.Since(start).Seconds() / sample

	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := engine.Solve(i%engine.MaxSeats+1, decks[i%len(decks)]); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(reference*float64(b.N)/b.Elapsed().Seconds(), "x-Game")
}
