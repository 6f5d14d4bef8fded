package chat

// Command describes a command once. Registration, parsing and help derive from it.
type Command struct {
	Name    string
	Summary Localized
	Options []Option // none is required
}

// Option describes one argument of a command.
type Option struct {
	Name      string
	Kind      OptionKind
	Summary   Localized
	Min, Max  int      // of a NumberOption; for a TextOption, Max is a length, and 0 is no limit
	Choices   []string // the only values allowed, if any
	Suggested bool     // the command answers Suggest requests for it
	// Bare options may be given in a typed line without their names, in order.
	Bare bool
}

// OptionKind says what an option takes.
type OptionKind uint8

// The kinds of option.
const (
	TextOption OptionKind = iota
	NumberOption
	PersonOption
	ChannelOption
	FileOption
)

// Localized holds a text by language tag, such as "zh-CN". It always has DefaultLanguage.
type Localized map[string]string

// DefaultLanguage is spoken where no other is known.
const DefaultLanguage = "en"

// Usage returns the command with its options, as in "deal [players] [seed]".
func (c Command) Usage() string {
	usage := c.Name
	for _, option := range c.Options {
		usage += " [" + option.Name + "]"
	}
	return usage
}
