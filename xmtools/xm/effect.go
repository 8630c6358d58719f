package xm

// The values of Cell.Effect.
const (
	Arpeggio          = 0x0
	SlideUp           = 0x1
	SlideDown         = 0x2
	Portamento        = 0x3
	PitchVibrato      = 0x4
	PortamentoFade    = 0x5 // with a volume slide
	VibratoFade       = 0x6 // with a volume slide
	Tremolo           = 0x7
	SetPan            = 0x8
	SampleOffset      = 0x9
	VolumeSlide       = 0xA
	Jump              = 0xB
	SetVolume         = 0xC
	Break             = 0xD
	Extended          = 0xE
	SetSpeed          = 0xF // or the tempo, from 32 up
	SetGlobalVolume   = 'G' - 'A' + 10
	GlobalVolumeSlide = 'H' - 'A' + 10
	KeyOffAt          = 'K' - 'A' + 10
	SetEnvelopeTick   = 'L' - 'A' + 10
	PanSlide          = 'P' - 'A' + 10
	MultiRetrigger    = 'R' - 'A' + 10
	Tremor            = 'T' - 'A' + 10
	ExtraFineSlide    = 'X' - 'A' + 10
)

// The high four bits of an Extended effect's Param.
const (
	AmigaFilter    = 0x0 // in a MOD only: 0 turns it on, and 1 off
	FineSlideUp    = 0x1
	FineSlideDown  = 0x2
	Glissando      = 0x3
	VibratoWave    = 0x4
	SetFinetune    = 0x5
	PatternLoop    = 0x6
	TremoloWave    = 0x7
	CoarsePan      = 0x8 // in a MOD only
	Retrigger      = 0x9
	FineVolumeUp   = 0xA
	FineVolumeDown = 0xB
	NoteCut        = 0xC
	NoteDelay      = 0xD
	PatternDelay   = 0xE
)

// The high four bits of Cell.Volume, above those that set the volume.
const (
	ColumnSlideDown    = 0x6
	ColumnSlideUp      = 0x7
	ColumnFineDown     = 0x8
	ColumnFineUp       = 0x9
	ColumnVibratoSpeed = 0xA
	ColumnVibrato      = 0xB
	ColumnPan          = 0xC
	ColumnPanLeft      = 0xD
	ColumnPanRight     = 0xE
	ColumnPortamento   = 0xF
)

// Values that cells and samples hold.
const (
	FullVolume = 64
	MiddlePan  = 128
	// ColumnSilent is the Cell.Volume that sets a volume of zero. Each one above it sets one more, up to FullVolume.
	ColumnSilent = 0x10
	// FirstTempo is the Param from which SetSpeed sets the tempo, and not the ticks in a row.
	FirstTempo = 32
)
