package song

import (
	"maps"

	"drumhero/xmtools/drums"
)

// SetAside is the changes to a song that gave way to others, kept so that they can be put back.
type SetAside struct {
	Custom Custom `json:"custom"`
	// Everywhere holds those of its roles that were for every song with the sample.
	Everywhere map[SampleHash]drums.Role `json:"everywhere,omitempty"`
}

// TakeTheirs is Replace, but it sets aside the changes that were here.
func (c *Corrections) TakeTheirs(s *Song, theirs Custom) {
	aside := SetAside{Custom: s.Corrected(*c).Custom(), Everywhere: map[SampleHash]drums.Role{}}
	for hash := range aside.Custom.Roles {
		role, everywhere := c.Roles[hash]
		if everywhere {
			aside.Everywhere[hash] = role
		}
	}
	c.Replace(s, theirs)
	setOrDelete(&c.Aside, c.remember(s.Fingerprint()), aside, true)
}

// Swap puts back the changes that were set aside, if there are any, and sets aside those in use.
func (c *Corrections) Swap(s *Song) {
	aside, found := c.Aside[c.remember(s.Fingerprint())]
	if !found {
		return
	}
	c.TakeTheirs(s, aside.Custom)
	if c.Roles == nil {
		c.Roles = map[SampleHash]drums.Role{}
	}
	maps.Copy(c.Roles, aside.Everywhere)
}
