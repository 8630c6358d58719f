package ft2

import (
	"strings"
	"time"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

func isFastTracker(m *xm.Module) bool {
	return m.Tracker == xm.FastTracker || m.Tracker == "Fasttracker II clone"
}

// isModPlug reports ModPlug Tracker, or its successor OpenMPT from before it took on
// FastTracker 2's pan law and coarse finetune.
func isModPlug(m *xm.Module) bool {
	return m.Tracker == xm.ModPlug || strings.HasPrefix(m.Tracker, "OpenMPT ") && m.Tracker < "OpenMPT 1.22.07.19"
}

// constantPower reports whether the song was mixed with FastTracker 2's pan law, under which a sound is as
// loud in the middle as at a side. Other trackers pan linearly, until they took to copying that law.
func constantPower(m *xm.Module) bool {
	return isFastTracker(m) || strings.HasPrefix(m.Tracker, "MilkyTracker ") ||
		strings.HasPrefix(m.Tracker, "OpenMPT ") && !isModPlug(m)
}

// hasPlainArpeggio reports a tracker that plays an arpeggio's notes in the order written.
func hasPlainArpeggio(m *xm.Module) bool {
	return m.FromMOD() || m.Tracker == xm.ModPlug || strings.HasPrefix(m.Tracker, "MadTracker") ||
		m.Tracker == "Skale Tracker" || m.Tracker == "Sk@le Tracker"
}

// rampsOf gives FastTracker 2's soft edges to the songs that were written with them.
func rampsOf(m *xm.Module) timeline.Ramps {
	if isFastTracker(m) {
		return timeline.Ramps{Rise: 5 * time.Millisecond, Fall: 5 * time.Millisecond}
	}
	return timeline.Ramps{Rise: time.Millisecond / 3, Fall: 950 * time.Microsecond}
}
