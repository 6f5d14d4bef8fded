// Command bot plays Hit or Miss on Discord, on Slack, in a browser and in a terminal.
package main

import (
	"os"

	"github.com/hitormiss-bot/hitormiss/internal/app"
)

// version is set by release builds.
var version = "dev"

func main() {
	os.Exit(app.FromProcess(version).Main())
}
