// Icons writes the game's icon in the current folder: as drumhero.icns for macOS,
// and for Windows as drumhero.ico and as drumhero.syso, a resource for Go's linker.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/akavel/rsrc/rsrc"
	"golang.org/x/image/draw"

	"drumhero/assets"
)

func main() {
	icon, err := assets.Icon()
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(
		os.WriteFile("drumhero.icns", icns(icon), 0o644),
		os.WriteFile("drumhero.ico", ico(icon), 0o644),
		rsrc.Embed("drumhero.syso", "amd64", "", "drumhero.ico"),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func pngOf(icon image.Image, size int) []byte {
	scaled := image.NewNRGBA(image.Rect(0, 0, size, size))
	draw.CatmullRom.Scale(scaled, scaled.Rect, icon, icon.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	_ = png.Encode(&file, scaled) // Neither the image nor the buffer can fail it.
	return file.Bytes()
}

// ico is a directory of sizes, followed by a PNG of each.
func ico(icon image.Image) []byte {
	const headerSize, entrySize = 6, 16
	sizes := []int{16, 32, 48, 256}
	directory, pictures := []byte{0, 0, 1, 0, byte(len(sizes)), 0}, []byte(nil)
	for _, size := range sizes {
		picture := pngOf(icon, size)
		// A size of 256 is written as 0. Then: no palette, one plane, 32 bits.
		directory = append(directory, byte(size), byte(size), 0, 0, 1, 0, 32, 0)
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(picture)))
		directory = binary.LittleEndian.AppendUint32(directory, uint32(headerSize+entrySize*len(sizes)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	return append(directory, pictures...)
}

// icns is one chunk that holds another, of a PNG 256 pixels wide.
func icns(icon image.Image) []byte {
	chunk := func(kind string, body []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(body))), body...)
	}
	return chunk("icns", chunk("ic08", pngOf(icon, 256)))
}
