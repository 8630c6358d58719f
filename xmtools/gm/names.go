package gm

import "strconv"

// ProgramName returns the name of a General MIDI program, counted from 0.
func ProgramName(program uint8) string { return programNames[program&0x7F] }

// FirstDrum and LastDrum are the keys between which General MIDI 2 has drums.
const (
	FirstDrum = 27
	LastDrum  = 87
)

// DrumName returns the name of the drum on a key.
func DrumName(key uint8) string {
	if key < FirstDrum || key > LastDrum {
		return "Drum " + strconv.Itoa(int(key))
	}
	return drumNames[key-FirstDrum]
}

var programNames = [128]string{
	"Grand piano", "Bright piano", "Electric grand", "Honky-tonk piano",
	"Electric piano 1", "Electric piano 2", "Harpsichord", "Clavinet",
	"Celesta", "Glockenspiel", "Music box", "Vibraphone",
	"Marimba", "Xylophone", "Tubular bells", "Dulcimer",
	"Drawbar organ", "Percussive organ", "Rock organ", "Church organ",
	"Reed organ", "Accordion", "Harmonica", "Bandoneon",
	"Nylon guitar", "Steel guitar", "Jazz guitar", "Clean guitar",
	"Muted guitar", "Overdriven guitar", "Distorted guitar", "Guitar harmonics",
	"Acoustic bass", "Fingered bass", "Picked bass", "Fretless bass",
	"Slap bass 1", "Slap bass 2", "Synth bass 1", "Synth bass 2",
	"Violin", "Viola", "Cello", "Contrabass",
	"Tremolo strings", "Pizzicato strings", "Harp", "Timpani",
	"Strings", "Slow strings", "Synth strings 1", "Synth strings 2",
	"Choir", "Voices", "Synth voice", "Orchestra hit",
	"Trumpet", "Trombone", "Tuba", "Muted trumpet",
	"French horn", "Brass section", "Synth brass 1", "Synth brass 2",
	"Soprano sax", "Alto sax", "Tenor sax", "Baritone sax",
	"Oboe", "English horn", "Bassoon", "Clarinet",
	"Piccolo", "Flute", "Recorder", "Pan flute",
	"Blown bottle", "Shakuhachi", "Whistle", "Ocarina",
	"Square lead", "Sawtooth lead", "Calliope lead", "Chiff lead",
	"Charang lead", "Voice lead", "Fifths lead", "Bass and lead",
	"New age pad", "Warm pad", "Polysynth pad", "Choir pad",
	"Bowed pad", "Metallic pad", "Halo pad", "Sweep pad",
	"Rain", "Soundtrack", "Crystal", "Atmosphere",
	"Brightness", "Goblins", "Echoes", "Sci-fi",
	"Sitar", "Banjo", "Shamisen", "Koto",
	"Kalimba", "Bagpipe", "Fiddle", "Shanai",
	"Tinkle bell", "Agogo", "Steel drums", "Wood block",
	"Taiko drum", "Melodic tom", "Synth drum", "Reverse cymbal",
	"Fret noise", "Breath noise", "Seashore", "Bird tweet",
	"Telephone", "Helicopter", "Applause", "Gunshot",
}

var drumNames = [LastDrum - FirstDrum + 1]string{
	"High Q", "Slap", "Scratch push", "Scratch pull", "Sticks", "Square click",
	"Metronome click", "Metronome bell", "Acoustic kick", "Kick", "Side stick", "Snare",
	"Hand clap", "Electric snare", "Low floor tom", "Closed hi-hat", "High floor tom", "Pedal hi-hat",
	"Low tom", "Open hi-hat", "Low-mid tom", "High-mid tom", "Crash 1", "High tom",
	"Ride 1", "China cymbal", "Ride bell", "Tambourine", "Splash cymbal", "Cowbell",
	"Crash 2", "Vibraslap", "Ride 2", "High bongo", "Low bongo", "Muted high conga",
	"Open high conga", "Low conga", "High timbale", "Low timbale", "High agogo", "Low agogo",
	"Cabasa", "Maracas", "Short whistle", "Long whistle", "Short guiro", "Long guiro",
	"Claves", "High wood block", "Low wood block", "Muted cuica", "Open cuica", "Muted triangle",
	"Open triangle", "Shaker", "Jingle bell", "Bell tree", "Castanets", "Muted surdo",
	"Open surdo",
}
