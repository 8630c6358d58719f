package xm

// The Tracker of a module that was read from a MOD file. It survives a trip
// through Write, and tells a player which rules the patterns were written for.
const (
	// AmigaMOD is a four-channel MOD within ProTracker's three octaves.
	AmigaMOD = "ProTracker MOD"
	// WideMOD is a MOD with more channels or octaves, from a tracker on the PC.
	WideMOD = "Multichannel MOD"
)

// Many trackers sign their files as FastTracker 2 without sounding like it.
// Read tells them apart by the habits of the real one.
const (
	FastTracker     = "FastTracker v2.00"
	ModPlug         = "ModPlug Tracker"
	FastTrackerLike = "Like FastTracker 2"
)

// modPlugSignature is how early versions of ModPlug Tracker signed,
// and the one way to tell other players to follow its rules.
const modPlugSignature = "FastTracker v 2.00"

// FromMOD reports whether the patterns follow ProTracker's rules rather than FastTracker 2's.
func (m *Module) FromMOD() bool { return m.Tracker == AmigaMOD || m.Tracker == WideMOD }

// Format returns the short name of the format that the module was read from.
func (m *Module) Format() string {
	if m.FromMOD() {
		return "MOD"
	}
	return "XM"
}

// habits are the harmless differences between the ways that trackers write a file.
type habits struct {
	// FastTracker 2 does none of these.
	zeroPaddedTitle, oddHeader, oddEmptyInstrument bool
	// ModPlug Tracker writes an empty instrument in full, but gives no size for a sample's header.
	modPlugInstrument bool
	// nameLengths is the byte before a sample's name, which ModPlug Tracker leaves at zero.
	nameLengths bool
}

func (h *habits) noteInstrument(header block) {
	if header.U16(sampleCountAt) == 0 && len(header) != emptyInstrumentSize {
		h.oddEmptyInstrument = true
		h.modPlugInstrument = h.modPlugInstrument || len(header) == instrumentSize && header.Size(sampleCountAt+2) == 0
	}
}

func (h *habits) noteSample(header block) {
	h.nameLengths = h.nameLengths || header.U8(17) != 0 && header.U8(17) != adpcmMark
}

// tracker returns the name of the tracker that wrote a file, given the name that it signed.
func (h *habits) tracker(signed string) string {
	switch {
	case signed == modPlugSignature:
		return ModPlug
	case signed != FastTracker:
		return signed
	case !h.oddHeader && (h.modPlugInstrument || h.zeroPaddedTitle && !h.nameLengths && !h.oddEmptyInstrument):
		return ModPlug
	case h.oddHeader || h.oddEmptyInstrument || h.zeroPaddedTitle:
		return FastTrackerLike
	}
	return FastTracker
}
