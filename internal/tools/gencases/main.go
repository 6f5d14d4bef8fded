// Command gencases writes a contest file of shuffled decks for 1 to 10 players.
// The same flags give the same file.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func main() {
	cases := flag.Uint("cases", 200_000, "number of cases")
	seed := flag.Uint64("seed", 1, "seed of the shuffles")
	flag.Parse()
	if err := write(os.Stdout, *cases, rand.NewPCG(*seed, 0)); err != nil {
		fmt.Fprintln(os.Stderr, "gencases:", err)
		os.Exit(1)
	}
}

func write(out io.Writer, cases uint, source rand.Source) error {
	buffered := bufio.NewWriter(out)
	fmt.Fprintln(buffered, cases)
	for range cases {
		line := strconv.AppendUint(buffered.AvailableBuffer(), 1+source.Uint64()%engine.MaxSeats, 10)
		for _, card := range engine.Shuffle(source) {
			line = strconv.AppendUint(append(line, ' '), uint64(card), 10)
		}
		if _, err := buffered.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
