package synth

import "drumhero/xmtools/gm"

// The levels here were set by measuring each sound beside FluidSynth's: see docs/midi.md.

// program is one of General MIDI's instruments.
type program struct {
	// sound is the name of a patch or an effect, and level its gain in decibels.
	sound string
	level float64
	// The times are in seconds, at middle C. A program with no decay holds its level.
	attack, decay, release float64
	// vibrato is its depth in cents.
	vibrato float64
}

var programs = [128]program{
	{"piano", 1, 0, 5.5, 0.35, 0},       // Grand piano
	{"brightpiano", 1, 0, 5.5, 0.35, 0}, // Bright piano
	{"brightpiano", 5, 0, 8, 0.3, 0},    // Electric grand
	{"honkytonk", 1, 0, 5, 0.3, 0},      // Honky-tonk piano
	{"keys", 8, 0, 9, 0.3, 0},           // Electric piano 1
	{"keys", 2, 0, 9, 0.4, 0},           // Electric piano 2
	{"harpsichord", 1, 0, 6, 0.35, 0},   // Harpsichord
	{"clav", 5, 0, 6, 0.1, 0},           // Clavinet
	{"bell", 4, 0, 5.5, 1, 0},           // Celesta
	{"bell", 0, 0, 4, 1.5, 0},           // Glockenspiel
	{"bell", 5, 0, 6, 1.5, 0},           // Music box
	{"mallet", 4, 0, 6, 0.8, 0},         // Vibraphone
	{"mallet", 6, 0, 1.3, 0.7, 0},       // Marimba
	{"xylophone", -1, 0, 1, 0.7, 0},     // Xylophone
	{"bell", 5, 0, 6, 3, 0},             // Tubular bells
	{"harpsichord", 1, 0, 3.2, 1.5, 0},  // Dulcimer
	{"organ", 3, 0, 0, 0.06, 0},         // Drawbar organ
	{"leadorgan", 5, 0, 0, 0.06, 0},     // Percussive organ
	{"leadorgan", 5, 0, 0, 0.06, 6},     // Rock organ
	{"pipes", 2, 0.03, 0, 0.8, 0},       // Church organ
	{"reed", 3, 0.04, 0, 0.2, 0},        // Reed organ
	{"accordion", 1, 0.03, 0, 0.12, 0},  // Accordion
	{"reed", 1, 0.02, 0, 0.12, 8},       // Harmonica
	{"accordion", 0, 0.03, 0, 0.12, 0},  // Bandoneon
	{"nylon", 5, 0, 5, 0.3, 0},          // Nylon guitar
	{"guitar", 1, 0, 6, 0.3, 0},         // Steel guitar
	{"nylon", 5, 0, 6, 0.2, 0},          // Jazz guitar
	{"guitar", -1, 0, 7, 0.2, 0},        // Clean guitar
	{"chop", 3, 0, 0.9, 0.1, 0},         // Muted guitar
	{"crunch", 2, 0, 25, 0.15, 0},       // Overdriven guitar
	{"crunch", 3, 0, 30, 0.15, 0},       // Distorted guitar
	{"whistle", 6, 0, 14, 0.3, 0},       // Guitar harmonics
	{"upright", 6, 0, 3.3, 0.15, 0},     // Acoustic bass
	{"bass", 6, 0, 5, 0.1, 0},           // Fingered bass
	{"slap", 4, 0, 6, 0.1, 0},           // Picked bass
	{"upright", 6, 0.012, 12, 0.12, 0},  // Fretless bass
	{"slap", 3, 0, 6, 0.1, 0},           // Slap bass 1
	{"slap", 2, 0, 5, 0.1, 0},           // Slap bass 2
	{"synthbass", 6, 0, 2.2, 0.08, 0},   // Synth bass 1
	{"synthbass", 6, 0, 10, 0.08, 0},    // Synth bass 2
	{"violin", 5, 0.05, 0, 0.35, 14},    // Violin
	{"violin", 4, 0.06, 0, 0.35, 13},    // Viola
	{"violin", 5, 0.06, 0, 0.4, 12},     // Cello
	{"violin", 3, 0.06, 0, 0.4, 8},      // Contrabass
	{"strings", 3, 0.04, 0, 0.7, 0},     // Tremolo strings
	{"nylon", 8, 0, 0.8, 0.6, 0},        // Pizzicato strings
	{"nylon", 6, 0, 5, 2, 0},            // Harp
	{"timpani", -5, 0, 0, 2, 0},         // Timpani
	{"strings", 2, 0.06, 0, 0.9, 0},     // Strings
	{"strings", 4, 0.35, 0, 1.2, 0},     // Slow strings
	{"strings", 3, 0.1, 0, 1, 0},        // Synth strings 1
	{"pad", 4, 0.2, 0, 1.2, 0},          // Synth strings 2
	{"choir", 1, 0.1, 0, 0.9, 0},        // Choir
	{"ooh", 3, 0.03, 0, 0.6, 0},         // Voices
	{"ooh", 3, 0.06, 0, 0.8, 0},         // Synth voice
	{"sawlead", 12, 0, 1.1, 0.6, 0},     // Orchestra hit
	{"trumpet", 0, 0.015, 0, 0.18, 5},   // Trumpet
	{"trumpet", 3, 0.025, 0, 0.2, 0},    // Trombone
	{"horn", 2, 0.025, 0, 0.2, 0},       // Tuba
	{"mute", 1, 0.015, 0, 0.15, 5},      // Muted trumpet
	{"horn", 6, 0.04, 0, 0.35, 0},       // French horn
	{"brass", 0, 0.02, 0, 0.25, 0},      // Brass section
	{"brass", 3, 0.015, 0, 0.2, 0},      // Synth brass 1
	{"sawlead", 4, 0.03, 0, 0.25, 0},    // Synth brass 2
	{"sax", 1, 0.02, 0, 0.15, 9},        // Soprano sax
	{"sax", 4, 0.02, 0, 0.15, 9},        // Alto sax
	{"sax", 1, 0.02, 0, 0.15, 8},        // Tenor sax
	{"sax", 0, 0.02, 0, 0.15, 0},        // Baritone sax
	{"oboe", 4, 0.02, 0, 0.15, 7},       // Oboe
	{"oboe", 2, 0.025, 0, 0.15, 7},      // English horn
	{"horn", 4, 0.025, 0, 0.15, 0},      // Bassoon
	{"clarinet", 4, 0.025, 0, 0.15, 0},  // Clarinet
	{"flute", 5, 0.025, 0, 0.2, 9},      // Piccolo
	{"flute", 2, 0.035, 0, 0.2, 10},     // Flute
	{"whistle", 5, 0.02, 0, 0.15, 0},    // Recorder
	{"clarinet", 4, 0.04, 0, 0.3, 8},    // Pan flute
	{"whistle", 4, 0.06, 0, 0.3, 0},     // Blown bottle
	{"flute", 5, 0.06, 0, 0.3, 14},      // Shakuhachi
	{"whistle", 9, 0.03, 0, 0.2, 20},    // Whistle
	{"whistle", 7, 0.02, 0, 0.15, 8},    // Ocarina
	{"square", 5, 0, 0, 0.1, 0},         // Square lead
	{"sawtooth", 3, 0, 0, 0.1, 0},       // Sawtooth lead
	{"flute", 3, 0.02, 0, 0.2, 0},       // Calliope lead
	{"lead", 3, 0, 0, 0.2, 0},           // Chiff lead
	{"crunch", 3, 0, 0, 0.15, 0},        // Charang lead
	{"choir", 5, 0.02, 0, 0.3, 0},       // Voice lead
	{"sawlead", -3, 0, 0, 0.3, 0},       // Fifths lead
	{"synthbass", 2, 0, 0, 0.1, 0},      // Bass and lead
	{"bell", 2, 0, 14, 1.8, 0},          // New age pad
	{"pad", 1, 0.3, 0, 1.6, 0},          // Warm pad
	{"sawlead", 1, 0.01, 0, 0.7, 0},     // Polysynth pad
	{"choir", 3, 0.15, 0, 1.6, 0},       // Choir pad
	{"ooh", 4, 0.3, 0, 1.6, 0},          // Bowed pad
	{"pipes", 4, 0.3, 0, 1.6, 0},        // Metallic pad
	{"choir", -1, 0.1, 0, 1.6, 0},       // Halo pad
	{"pad", 3, 0.4, 0, 1.8, 0},          // Sweep pad
	{"pluck", 3, 0, 8, 1.6, 0},          // Rain
	{"pad", 4, 0.5, 0, 2, 0},            // Soundtrack
	{"bell", 2, 0, 5, 2.5, 0},           // Crystal
	{"nylon", 7, 0, 14, 1.5, 0},         // Atmosphere
	{"honkytonk", 6, 0, 9, 2, 0},        // Brightness
	{"ooh", 1, 0.8, 0, 2, 12},           // Goblins
	{"choir", 2, 0.02, 0, 2, 0},         // Echoes
	{"sawlead", 4, 0.02, 14, 1.5, 0},    // Sci-fi
	{"sitar", 1, 0, 5, 1, 0},            // Sitar
	{"harpsichord", 6, 0, 2.2, 0.5, 0},  // Banjo
	{"clav", 1, 0, 3.5, 0.5, 0},         // Shamisen
	{"guitar", 2, 0, 2.8, 1.2, 0},       // Koto
	{"mallet", 3, 0, 1.4, 0.8, 0},       // Kalimba
	{"oboe", 2, 0.02, 0, 0.15, 0},       // Bagpipe
	{"violin", 4, 0.025, 0, 0.25, 10},   // Fiddle
	{"mute", 3, 0.02, 0, 0.15, 9},       // Shanai
	{"bell", 3, 0, 3, 2, 0},             // Tinkle bell
	{"agogo", -5, 0, 0, 1, 0},           // Agogo
	{"steeldrum", 5, 0, 2, 1, 0},        // Steel drums
	{"block", -1, 0, 0, 1, 0},           // Wood block
	{"taiko", 4, 0, 0, 2, 0},            // Taiko drum
	{"tomtom", -2, 0, 0, 2, 0},          // Melodic tom
	{"syndrum", -3, 0, 0, 2, 0},         // Synth drum
	{"reverse", 9, 0, 0, 0.15, 0},       // Reverse cymbal
	{"fret", -2, 0, 0, 0.5, 0},          // Fret noise
	{"breath", -5, 0, 0, 0.5, 0},        // Breath noise
	{"surf", 8, 0.4, 0, 2.5, 0},         // Seashore
	{"bird", -5, 0, 0, 0.6, 0},          // Bird tweet
	{"phone", 1, 0, 0, 0.3, 0},          // Telephone
	{"rotor", -10, 0.5, 0, 1.5, 0},      // Helicopter
	{"applause", -4, 0.5, 0, 2, 0},      // Applause
	{"gunshot", 5, 0, 0, 2, 0},          // Gunshot
}

// drumKey is what one key of a drum set plays.
type drumKey struct {
	// sound is the name of a piece of the kit or an effect, and level its gain in decibels.
	sound                 string
	level, semitones, pan float64
	// Drums of one class cut each other.
	class int
}

var drumKeys = [gm.LastDrum - gm.FirstDrum + 1]drumKey{
	{"zap", -5, 0, 0, 0},           // High Q
	{"mutedskin", 6, 5, 0, 0},      // Slap
	{"scratch", -3, 3, 0, 7},       // Scratch push
	{"scratch", -3, -2, 0, 7},      // Scratch pull
	{"stick", 3, 7, 0, 0},          // Sticks
	{"block", -4, 12, 0, 0},        // Square click
	{"block", -8, 5, 0, 0},         // Metronome click
	{"agogo", -1, 14, 0, 0},        // Metronome bell
	{"kick", -3, -1.5, 0, 0},       // Acoustic kick
	{"kick", -3, 0, 0, 0},          // Kick
	{"stick", 4, 0, 0, 0},          // Side stick
	{"snare", 2, 0, 0, 0},          // Snare
	{"clap", 3, 0, -0.15, 0},       // Hand clap
	{"snare", 0, 1.5, 0, 0},        // Electric snare
	{"tom", -3, -8, -0.45, 0},      // Low floor tom
	{"closed", -6, 0, 0.3, 1},      // Closed hi-hat
	{"tom", -2, -5.5, -0.3, 0},     // High floor tom
	{"pedal", -5, 0, 0.3, 1},       // Pedal hi-hat
	{"tom", -4, -2.5, -0.1, 0},     // Low tom
	{"open", -14, 0, 0.3, 1},       // Open hi-hat
	{"tom", -4, 0, 0.1, 0},         // Low-mid tom
	{"tom", -3, 3, 0.3, 0},         // High-mid tom
	{"crash", -6, 0, 0.3, 0},       // Crash 1
	{"tom", -3, 5.5, 0.45, 0},      // High tom
	{"ride", -14, 0, -0.3, 0},      // Ride 1
	{"crash", -7, -4, -0.3, 0},     // China cymbal
	{"cup", -12, 0, -0.3, 0},       // Ride bell
	{"tambourine", 2, 0, 0.15, 0},  // Tambourine
	{"crash", -8, 6, -0.15, 0},     // Splash cymbal
	{"cowbell", -3, 0, 0.3, 0},     // Cowbell
	{"crash", -7, -1.5, -0.3, 0},   // Crash 2
	{"vibraslap", 1, 0, -0.5, 0},   // Vibraslap
	{"ride", -15, -1.5, -0.3, 0},   // Ride 2
	{"bongo", -1, 5, 0.5, 0},       // High bongo
	{"bongo", 1, 0, 0.5, 0},        // Low bongo
	{"mutedskin", 0, 0, -0.4, 0},   // Muted high conga
	{"conga", -1, 5, -0.4, 0},      // Open high conga
	{"conga", 1, 0, -0.3, 0},       // Low conga
	{"timbale", 6, 5, 0.3, 0},      // High timbale
	{"timbale", 6, 0, 0.3, 0},      // Low timbale
	{"agogo", -6, 5, -0.5, 0},      // High agogo
	{"agogo", -7, 0, -0.5, 0},      // Low agogo
	{"shaker", 0, 0, -0.5, 0},      // Cabasa
	{"shaker", -5, -3, -0.6, 0},    // Maracas
	{"peep", -7, 0, 0.5, 2},        // Short whistle
	{"pea", -7, 0, 0.5, 2},         // Long whistle
	{"scrape", 5, 0, 0.45, 3},      // Short guiro
	{"guiro", -2, 0, 0.45, 3},      // Long guiro
	{"claves", -2, 0, 0.3, 0},      // Claves
	{"block", 1, 3, 0.5, 0},        // High wood block
	{"block", 1, -2, 0.5, 0},       // Low wood block
	{"cuica", -4, 9, -0.3, 4},      // Muted cuica
	{"cuica", -4, 0, -0.3, 4},      // Open cuica
	{"muted", -5, 0, -0.6, 5},      // Muted triangle
	{"triangle", -8, 0, -0.6, 5},   // Open triangle
	{"shaker", -2, 2, 0.45, 0},     // Shaker
	{"sleigh", 2, 0, 0.5, 0},       // Jingle bell
	{"sleigh", -17, 4, 0.6, 0},     // Bell tree
	{"claves", -11, -4, -0.45, 0},  // Castanets
	{"mutedskin", 2, -18, -0.3, 6}, // Muted surdo
	{"taiko", 4, 0, -0.3, 6},       // Open surdo
}
