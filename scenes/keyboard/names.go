package keyboard

import "strings"

// A keyRun names the keys whose codes follow one another from first on.
type keyRun struct {
	first int
	names string
}

// scanCodes are those of PC scan code set 1, without a prefix. Linux numbers these keys in the same way.
var scanCodes = []keyRun{
	{0x02, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal"},
	{0x10, "Q W E R T Y U I O P BracketLeft BracketRight"},
	{0x1E, "A S D F G H J K L Semicolon Quote Backquote"},
	{0x2B, "Backslash Z X C V B N M Comma Period Slash"},
	{0x39, "Space"},
	{0x47, "Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0"},
}

// usbUsages are those of the USB HID usage tables' keyboard page. The backquote is left out,
// because Apple's European keyboards swap it with another key.
var usbUsages = []keyRun{
	{0x04, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"},
	{0x1E, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0"},
	{0x2C, "Space Minus Equal BracketLeft BracketRight Backslash"},
	{0x33, "Semicolon Quote"},
	{0x36, "Comma Period Slash"},
	{0x59, "Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0"},
}

// namesByCode returns the name of each key in the runs. Any other key is left to the frames.
func namesByCode(runs []keyRun) map[int]string {
	names := map[int]string{}
	for _, run := range runs {
		for i, name := range strings.Fields(run.names) {
			names[run.first+i] = name
		}
	}
	return names
}
