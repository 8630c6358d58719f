package ui

// A Transcript lists what the latest frame showed, for tests that read the screen as a player does.
// Its strings are overwritten by the next frame.
type Transcript struct {
	Texts []DrawnText
}

// DrawnText is one line of text.
type DrawnText struct {
	// Text is the whole line, even if it was cut short.
	Text string
	// Box is around the letters, and Clip is the part of the screen that drawing was confined to.
	Box, Clip Rect
	// Cut reports that the line ends in an ellipsis, or was left out, for lack of room.
	Cut bool
}
