package formats

import (
	"fmt"
	"slices"
	"strings"

	"drumhero/xmtools/internal/raw"
)

const (
	convert   = "open it in OpenMPT, convert it to IT and save it"
	unpack    = "unpack it and open the song inside"
	recording = "it has no separate drums to take out, so choose a song in {formats} format"
)

// foreignFormats are the files most often mistaken for songs that we play.
var foreignFormats = [...]struct {
	at                  int
	magic, name, wayOut string
}{
	{20, "!Scream!", "a Scream Tracker 2 (STM) module", convert},
	{0, "MTM\x10", "a MultiTracker (MTM) module", convert},
	{0, "MMD", "an OctaMED (MED) module", convert},
	{0, "OKTASONG", "an Oktalyzer (OKT) module", convert},
	{0, "DBM0", "a DigiBooster Pro (DBM) module", convert},
	{0, "DMDL", "a Digitrakker (MDL) module", convert},
	{0, "MT20", "a MadTracker 2 (MT2) module", convert},
	{0, "MAS_UTrack", "an UltraTracker (ULT) module", convert},
	{0, "FAR\xfe", "a Farandole (FAR) module", convert},
	{44, "PTMF", "a PolyTracker (PTM) module", convert},
	{0, "PSM", "an Epic MegaGames (PSM) module", convert},
	{0, "MO3", "a compressed MO3 module", convert},
	{0, "ziRCONia", "an MMCMP-packed module", convert},
	{0, "PP20", "a PowerPacker-packed module", convert},
	{0, "\xc1\x83\x2a\x9e", "an Unreal music package (UMX)", convert},
	{8, "sfbk", "a SoundFont, not a song", "open a MIDI file to hear it"},
	{0, "Extended Instrument:", "an XI instrument, not a song", "choose a song in {formats} format"},
	{0, "PK\x03\x04", "a zip archive", unpack},
	{0, "\x1f\x8b", "a gzip archive", unpack},
	{0, "Rar!", "a RAR archive", unpack},
	{0, "7z\xbc\xaf", "a 7-Zip archive", unpack},
	{2, "-lh", "an LHA archive", unpack},
	{257, "ustar", "a tar archive", unpack},
	{4, "1AY&SY", "a bzip2 archive", unpack},
	{0, "\xfd7zXZ", "an xz archive", unpack},
	{0, "ID3", "an MP3 recording", recording},
	{0, "\xff\xfb", "an MP3 recording", recording},
	{0, "\xff\xfa", "an MP3 recording", recording},
	{0, "\xff\xf3", "an MP3 recording", recording},
	{0, "OggS", "an Ogg recording", recording},
	{0, "fLaC", "a FLAC recording", recording},
	{8, "WAVE", "a WAV recording", recording},
	{8, "AIFF", "an AIFF recording", recording},
	{4, "ftyp", "an MP4 or M4A recording", recording},
	{0, "<!DOCTYPE", webPage, downloadAgain},
	{0, "<!doctype", webPage, downloadAgain},
	{0, "<html", webPage, downloadAgain},
}

const (
	webPage       = "a web page"
	downloadAgain = "download the song itself from that page"
)

// foreignFormat returns an error that names a file's format, or nil if it is none that we know.
func foreignFormat(data raw.Block) error {
	for _, f := range &foreignFormats {
		if data.Has(f.at, f.magic) {
			return fmt.Errorf("this is %s; %s", f.name, strings.Replace(f.wayOut, "{formats}", Names(), 1))
		}
	}
	return nil
}

// IsUnplayable reports whether the first 2 KiB or more of a file are those of a song or an archive of another format.
func IsUnplayable(head []byte) bool {
	for _, f := range &foreignFormats {
		if raw.Block(head).Has(f.at, f.magic) {
			// Some signatures are a few letters, with which a text may start too.
			return (f.wayOut == convert || f.wayOut == unpack) && slices.Contains(head, 0)
		}
	}
	return false
}

// Refusal returns the error that Read gives for a file that starts so, and that Sniff turns down.
func Refusal(head []byte) error {
	_, err := Read(head)
	return err
}
