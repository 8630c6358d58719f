package kit

import (
	"regexp"
	"strings"
	"sync"
)

// GameKitModel says how to read one make of game kit.
type GameKitModel struct {
	// Name is RockBand or GuitarHero.
	Name string
	// Buttons holds the meaning of each of the controller's buttons, by its number.
	Buttons []Buttons
	// Standard reports that the numbers are those of the W3C's standard gamepad, and not the device's own.
	Standard bool
}

// The Wii's Rock Band kits are laid out as the PS3's. Their d-pad is a hat, which follows their 13 buttons.
var (
	ps3RockBand = GameKitModel{Name: RockBand, Buttons: []Buttons{
		0: Blue, 1: Green, 2: Red, 3: Yellow, 4: FirstPedal, 5: SecondPedal,
		9: StartButton, 10: PadFlag, 11: CymbalFlag, 13: DPadUp, 15: DPadDown,
	}}
	ps3GuitarHero = GameKitModel{Name: GuitarHero, Buttons: []Buttons{
		0: Blue, 1: Green, 2: Red, 3: Yellow, 4: FirstPedal, 5: Orange, 9: StartButton,
	}}
	xboxRockBand = GameKitModel{Name: RockBand, Standard: true, Buttons: []Buttons{
		0: Green, 1: Red, 2: Blue, 3: Yellow, 4: FirstPedal, 5: CymbalFlag,
		9: StartButton, 10: SecondPedal, 11: PadFlag, 12: DPadUp, 13: DPadDown,
	}}
	xboxGuitarHero = GameKitModel{Name: GuitarHero, Standard: true, Buttons: []Buttons{
		0: Green, 1: Red, 2: Blue, 3: Yellow, 4: FirstPedal, 5: Orange, 9: StartButton,
	}}
)

// modelsByUSB holds the kits that are known by their USB vendor and product.
var modelsByUSB = map[string]*GameKitModel{
	"12ba:0210": &ps3RockBand, "1bad:0005": &ps3RockBand, "1bad:3110": &ps3RockBand, "12ba:0120": &ps3GuitarHero,
}

// A browser puts the vendor and product in the name: "… (Vendor: 12ba Product: 0210)", or "12ba-0210-…" in Firefox.
var usbInName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([0-9a-f]{4})(?: Product: |-)([0-9a-f]{4})\b`)
})

// IdentifyGameKit returns the model of a controller, or nil if it is no drum kit. The guid is SDL's, in hexadecimal.
// An Xbox kit has the standard layout and says only that it is drums, but
// a Guitar Hero kit always reports its left stick as pressed.
func IdentifyGameKit(name, guid string, standard, leftStickDown bool) *GameKitModel {
	var usb string
	if match := usbInName().FindStringSubmatch(name); match != nil {
		usb = match[1] + ":" + match[2]
	} else if len(guid) >= 20 { // Its bytes 4 and 8 begin the two numbers, low byte first.
		usb = guid[10:12] + guid[8:10] + ":" + guid[18:20] + guid[16:18]
	}
	switch {
	case modelsByUSB[usb] != nil:
		return modelsByUSB[usb]
	case !strings.Contains(strings.ToLower(name), "drum") || !standard:
		return nil
	case leftStickDown:
		return &xboxGuitarHero
	}
	return &xboxRockBand
}
