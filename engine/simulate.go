package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
)

// ErrGames is returned for a simulation of no games.
var ErrGames = errors.New("a simulation needs at least one game")

// blockSize is the games drawn from one stream of the seed. The figures for a
// seed depend on it.
const blockSize = 4096

// SimulateOptions adjusts how Simulate works, never what it finds.
type SimulateOptions struct {
	Workers  int            // the games played at once, by default one a core
	Progress func(done int) // told how many games have just finished, one call at a time
}

// Simulate plays shuffled games and counts how they end. The same seed gives
// the same figures with any number of workers: each block of games has its own
// generator, and whole numbers add up alike in any order.
func Simulate(ctx context.Context, players, games int, seed Seed, opt SimulateOptions) (Odds, error) {
	if players < 1 || players > MaxSeats {
		return Odds{}, ErrSeats
	}
	if games < 1 {
		return Odds{}, ErrGames
	}
	workers := opt.Workers
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	var (
		odds    = Odds{Players: players}
		blocks  = (games-1)/blockSize + 1
		taken   atomic.Int64
		merging sync.Mutex
		running sync.WaitGroup
	)
	for range min(workers, blocks) {
		running.Go(func() {
			for ctx.Err() == nil {
				block := int(taken.Add(1)) - 1
				if block >= blocks {
					return
				}
				part := playBlock(players, min(blockSize, games-block*blockSize), seed, block)
				merging.Lock()
				odds.merge(&part)
				if opt.Progress != nil {
					opt.Progress(part.Games)
				}
				merging.Unlock()
			}
		})
	}
	running.Wait()
	if odds.Games < games {
		return Odds{}, ctx.Err()
	}
	return odds, nil
}

func playBlock(players, games int, seed Seed, block int) Odds {
	var part Odds
	source := rand.NewChaCha8(seed.key(uint64(block) + 1))
	for range games {
		result, _ := Solve(players, Shuffle(source)) // the seats are checked and a shuffle is valid
		part.record(&result)
	}
	return part
}
