package export

import (
	"bytes"
	"encoding/binary"
	"testing"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/internal/check"
)

func TestEveryExportOfATakeNamesItsPlayerAndNoGuest(t *testing.T) {
	s := songOf(t, rockBeat())
	played := sloppyTake(s, take.Header{Level: chart.Expert, Speed: 1}, 1)
	played.Player, played.Verdicts = "Ann Marie Fitzgerald", round.JudgeAgain(s, played).Verdicts
	for _, format := range TakeFormats {
		for _, played.Guest = range []bool{false, true} {
			var file bytes.Buffer
			check.OK(t, format.Write(&file, s, played, nil))
			named := bytes.Contains(file.Bytes(), []byte(played.Player))
			if format.NeedsSong && named == played.Guest || !format.NeedsSong && !named {
				t.Errorf("%s, with Guest %t: the player is named: %t", format.Name, played.Guest, named)
			}
		}
	}
}

func TestAWAVWithItsPlayersNameIsWellFormed(t *testing.T) {
	s := songOf(t, rockBeat())
	played := sloppyTake(s, take.Header{Level: chart.Expert, Speed: 1}, 1)
	for _, played.Player = range []string{"Al", "Ann"} {
		var file bytes.Buffer
		check.OK(t, Mixdown{}.Take(&file, s, played, nil))
		check.Same(t, int(binary.LittleEndian.Uint32(file.Bytes()[4:])), file.Len()-8)
		var chunks []string
		for rest := file.Bytes()[12:]; len(rest) > 0; rest = rest[8+binary.LittleEndian.Uint32(rest[4:]):] {
			chunks = append(chunks, string(rest[:4]))
		}
		check.Same(t, chunks, []string{"fmt ", "LIST", "data"})
	}
}
