package engine_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func simulate(t *testing.T, players, games int, seed engine.Seed, opt engine.SimulateOptions) engine.Odds {
	t.Helper()
	odds, err := engine.Simulate(t.Context(), players, games, seed, opt)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

// The rows come from 2,000,000 games each, played by a separate program. The
// last share is exact (Doyle, Grinstead and Snell, "Frustration solitaire").
func TestSimulateAgreesWithKnownOdds(t *testing.T) {
	const neverHits = 0.016232727
	for _, known := range []struct {
		players, games int
		shares         [engine.Endings]float64
		rounds         float64
	}{
		{1, 60_000, [...]float64{0.6064, 0.2469, 0.0970, 0.0335, neverHits}, 625},
		{3, 20_000, [...]float64{0.5681, 0.2785, 0.1030, 0.0342, neverHits}, 756},
		{10, 10_000, [...]float64{0.5499, 0.2934, 0.1059, 0.0344, neverHits}, 985},
	} {
		odds := simulate(t, known.players, known.games, "known", engine.SimulateOptions{})
		// Twice a 95% margin is about four standard deviations.
		for ending, want := range known.shares {
			if low, high := odds.Interval(ending); math.Abs(odds.Share(ending)-want) > high-low {
				t.Errorf("%d players, ending %d: %.4f, want %.4f", known.players, ending, odds.Share(ending), want)
			}
		}
		if math.Abs(odds.MeanRounds()-known.rounds) > 2*odds.MeanRoundsMargin()+0.5 {
			t.Errorf("%d players: %.1f rounds, want %.0f", known.players, odds.MeanRounds(), known.rounds)
		}
	}
}

func TestSimulateDependsOnTheSeedAlone(t *testing.T) {
	const games = 13_001
	want := simulate(t, 1, games, "same", engine.SimulateOptions{Workers: 1})
	done := 0
	got := simulate(t, 1, games, "SAME", engine.SimulateOptions{Workers: 5, Progress: func(n int) { done += n }})
	if diff := cmp.Diff(want, got); diff != "" || done != games || got.Games != games {
		t.Errorf("%d games, %d reported\n%s", got.Games, done, diff)
	}
	if other := simulate(t, 1, games, "other", engine.SimulateOptions{}); other.Endings == want.Endings {
		t.Error("another seed gave the same endings")
	}
}

func TestSimulateRefusesAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, test := range []struct {
		players, games int
		want           error
	}{{0, 1, engine.ErrSeats}, {11, 1, engine.ErrSeats}, {1, 0, engine.ErrGames}, {1, math.MaxInt, context.Canceled}} {
		_, err := engine.Simulate(ctx, test.players, test.games, "x", engine.SimulateOptions{Progress: func(int) { cancel() }})
		if !errors.Is(err, test.want) {
			t.Errorf("%d players, %d games: got %v, want %v", test.players, test.games, err, test.want)
		}
	}
}

func TestStatistics(t *testing.T) {
	// Four games of ten cleared: one in 2 rounds, two in 4 and one in 6.
	odds := engine.Odds{Games: 10, Endings: [...]int{4, 6, 0, 0, 0}, Lengths: []int{2: 1, 4: 2, 6: 1}}
	low, high := odds.Interval(0)
	rareLow, rareHigh := odds.Interval(4)
	var none engine.Odds
	noneLow, noneHigh := none.Interval(0)
	for name, pair := range map[string][2]float64{
		"share": {odds.Share(0), 0.4},
		"low":   {low, 0.1682}, "high": {high, 0.6873},
		"low of none in ten": {rareLow, 0}, "high of none in ten": {rareHigh, 0.2775},
		"mean": {odds.MeanRounds(), 4}, "margin": {odds.MeanRoundsMargin(), 1.6003},
		"shortest":           {float64(odds.RoundsQuantile(0)), 2},
		"median":             {float64(odds.RoundsQuantile(0.5)), 4},
		"longest":            {float64(odds.RoundsQuantile(1)), 6},
		"no games":           {none.Share(0) + none.MeanRounds() + none.MeanRoundsMargin() + float64(none.RoundsQuantile(1)), 0},
		"no games, interval": {noneHigh - noneLow, 1},
	} {
		if math.IsNaN(pair[0]) || math.Abs(pair[0]-pair[1]) > 1e-4 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}
