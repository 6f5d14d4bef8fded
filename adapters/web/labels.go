package web

// Labels are the page's own words. One left empty keeps the English that is in
// the page, which is also what a tab shows before it has reached the server.
type Labels struct {
	Language    string `json:"language"`    // the tag of the language that these are in, such as "en"
	Tagline     string `json:"tagline"`     // Playground
	Player      string `json:"player"`      // Player: a new tab's name, before its number
	Name        string `json:"name"`        // Your name
	Players     string `json:"players"`     // At the table
	AddPlayer   string `json:"addPlayer"`   // Add a player
	Invite      string `json:"invite"`      // Each tab is a player. Open another to play together.
	Messages    string `json:"messages"`    // Messages
	Latest      string `json:"latest"`      // New messages
	Private     string `json:"private"`     // Only you can see this
	Dismiss     string `json:"dismiss"`     // Dismiss
	Examples    string `json:"examples"`    // Try
	Command     string `json:"command"`     // Command
	Placeholder string `json:"placeholder"` // Type a command
	Suggestions string `json:"suggestions"` // Suggestions
	Send        string `json:"send"`        // Send
	Cancel      string `json:"cancel"`      // Cancel
	Offline     string `json:"offline"`     // Not connected. Trying again…
	Full        string `json:"full"`        // Too many tabs are open. Close one to join.
	Failed      string `json:"failed"`      // That did not go through. Try again.
	TooLong     string `json:"tooLong"`     // That is too long to send.
}
