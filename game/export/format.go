// Package export writes songs, takes and charts out as files that other programs open.
package export

import (
	"io"
	"path/filepath"
	"strings"

	"drumhero/game/notation"
	"drumhero/internal/work"
)

// FileType is a kind of file.
type FileType struct {
	// Extension includes its dot. alias is a second extension that such files may have, as ".midi" is.
	Extension, Name, alias string
}

// The kinds of file that more than one thing is written as.
var (
	WAVFile  = FileType{Extension: ".wav", Name: "WAV"}
	MIDIFile = FileType{Extension: ".mid", Name: "MIDI", alias: ".midi"}
	XMFile   = FileType{Extension: ".xm", Name: "XM"}
)

func (t FileType) fits(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension != "" && (extension == t.Extension || extension == t.alias)
}

// SheetFormat is a kind of file that sheet music is written as.
type SheetFormat struct {
	FileType
	Write func(*notation.Sheet, io.Writer, work.Progress) error
}

// SheetFormats lists the formats of sheet music.
var SheetFormats = [...]SheetFormat{
	{FileType{Extension: ".pdf", Name: "PDF"}, (*notation.Sheet).WritePDF},
	{FileType{Extension: ".musicxml", Name: "MusicXML", alias: ".xml"}, (*notation.Sheet).WriteMusicXML},
	{FileType{Extension: ".txt", Name: "Drum tab"}, (*notation.Sheet).WriteTab},
	{MIDIFile, (*notation.Sheet).WriteMIDI},
}

// FormatOf returns the format that a file's extension names, if it is in the list.
func FormatOf[F interface{ fits(string) bool }](formats []F, name string) (none F, ok bool) {
	for _, format := range formats {
		if format.fits(name) {
			return format, true
		}
	}
	return none, false
}
