package app

import (
	"context"
	"fmt"
	"text/tabwriter"
)

// hostCommand is a command for whoever runs the bot. Players' commands are in package commands.
type hostCommand struct {
	name, usage, summary string
	maxArgs              int
	run                  func(*App, context.Context, []string) error
}

func hostCommands() []hostCommand {
	return []hostCommand{
		{"", "", "Run the bot, or the playground if no platform is set up", 0, (*App).serveOrPlayground},
		{"serve", "serve", "Run the bot on Discord, Slack or both", 0, (*App).serve},
		{"playground", "playground", "Try the whole bot in a browser, with no tokens", 0, (*App).playground},
		{"setup", "setup discord|slack [--http] [--oauth]", "Print the steps that create the app", 3, (*App).setup},
		{"doctor", "doctor", "Check the settings, database, tokens and registration", 0, (*App).doctor},
		{"health", "health", "Ask a running bot whether it is alive", 0, (*App).health},
		{"export", "export [FILE]", "Write all data to a new file, or to standard output", 1, (*App).export},
		{"import", "import [FILE]", "Read an export into an empty database", 1, (*App).importBackup},
	}
}

func (a *App) usage() {
	out := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "Hit or Miss: a counting card game for Discord, Slack, a browser and this terminal.\n\nPlay:")
	tag := a.words.Voice(a.locale()).Tag
	for _, c := range a.soloBot().Commands() {
		fmt.Fprintf(out, "  %s %s\t%s\n", program, c.Usage(), c.Summary[tag])
	}
	fmt.Fprintf(out, "  %s solve FILE\tPrint the contest's output; also reads standard input\n", program)
	fmt.Fprintln(out, "\nOptions may be bare (deal 3 friday) or named (players:3, --players 3).")
	fmt.Fprintln(out, "  --json\tPrint the result as JSON, a line for each game")
	fmt.Fprintln(out, "  --trace\tPrint every move of one game")
	fmt.Fprintln(out, "  --picture FILE\tSave the picture: a GIF for deal, otherwise a PNG")
	fmt.Fprintln(out, "\nHost (settings come from the environment and "+dotenv+"):")
	for _, c := range hostCommands() {
		fmt.Fprintf(out, "  %s %s\t%s\n", program, c.usage, c.summary)
	}
	fmt.Fprintf(out, "  %s --version\tPrint the version\n", program)
	fmt.Fprintln(out, "\nExit codes: 0 for any verdict, 2 for bad input or settings, 1 for other failures.")
	_ = out.Flush() // there is nowhere left to report to
}
