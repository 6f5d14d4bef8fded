// Command load builds the bot and drives it through a fake platform on
// loopback. It fails if a confirmed click is lost, a message is left behind or
// the fake sees a rule broken. docs/performance.md explains the scenarios.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"
)

const usage = `usage: go run ./internal/tools/load SCENARIO [flags]

  help      the rate of help over signed HTTP, against a handler that only verifies and acknowledges
  matches   clicks in relaxed matches, and illustrated deals, at a steady rate
  overload  the same, rising to ten times that rate and falling back
`

// options size a run.
type options struct {
	platform    string
	postgres    string
	socket      bool
	communities int
	people      int
	clicks      int // a second
	deals       int // a second
	length      time.Duration
}

type scenario struct {
	length, longest time.Duration
	run             func(context.Context, *rig, io.Writer) error
}

func scenarios() map[string]scenario {
	return map[string]scenario{
		// Signatures last five minutes, and the fakes keep every message.
		"help":     {20 * time.Second, 2 * time.Minute, runHelp},
		"matches":  {time.Minute, 15 * time.Minute, traffic(1, 1, 1, 1, 1)},
		"overload": {48 * time.Second, 5 * time.Minute, traffic(1, 3, 5, 7, 10, 10, 1, 1)},
	}
}

func main() {
	debug.SetGCPercent(400) // the cores are shared with the bot, and memory is not
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	s, opts, err := parse(args, out)
	if err != nil {
		return err
	}
	const allowance = 10 * time.Minute // for building, setting up and checking
	ctx, cancel := context.WithTimeout(ctx, opts.length+allowance)
	defer cancel()

	r := &rig{options: opts}
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.open(ctx); err != nil {
		return err
	}
	fmt.Fprintf(out, "%s: %s\n", args[0], r)
	return errors.Join(s.run(ctx, r, out), r.violations())
}

func parse(args []string, out io.Writer) (s scenario, o options, err error) {
	if len(args) > 0 {
		s = scenarios()[args[0]]
	}
	flags := flag.NewFlagSet("load", flag.ContinueOnError)
	flags.SetOutput(out)
	flags.Usage = func() {
		fmt.Fprint(out, usage+"\n")
		flags.PrintDefaults()
	}
	flags.StringVar(&o.platform, "platform", "discord", "discord or slack")
	flags.StringVar(&o.postgres, "postgres", "", "`URL` of a PostgreSQL on loopback, on which a database is made and dropped (default SQLite)")
	flags.BoolVar(&o.socket, "socket", false, "use the gateway or Socket Mode in place of signed HTTP (not for help)")
	flags.IntVar(&o.communities, "communities", 1000, "servers or workspaces, each with one match")
	flags.IntVar(&o.people, "people", 16_000, "people who ask for help")
	flags.IntVar(&o.clicks, "clicks", 200, "clicks a second")
	flags.IntVar(&o.deals, "deals", 3, "deals a second")
	flags.DurationVar(&o.length, "for", s.length, "how long the load lasts")
	if s.run == nil {
		flags.Usage()
		return s, o, errors.New("name a scenario")
	}
	if err := flags.Parse(args[1:]); err != nil {
		return s, o, err
	}
	if flags.NArg() > 0 {
		return s, o, fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	return s, o, errors.Join(
		within("communities", o.communities, 1, 10_000), within("people", o.people, 1, 100_000),
		within("clicks", o.clicks, 0, 2000), within("deals", o.deals, 0, 100),
		within("for", o.length, 100*time.Millisecond, s.longest))
}

func within[T int | time.Duration](name string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("-%s must be from %v to %v", name, least, most)
	}
	return nil
}
