package stage

import (
	"path"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/assets"
	"drumhero/game/session"
)

// Stage is one shader to show.
type Stage struct {
	// Name is what Settings keeps: a built-in stage's own, or the name of the player's file. Label is fit to show.
	Name, Label string
	// Problem is what is wrong with the file as last saved. The last good version, if any, still runs.
	Problem error

	builtIn bool
	shader  *ebiten.Shader
	// drawn reports that the graphics driver has compiled the shader.
	drawn bool
}

// Runs reports whether there is a version of the stage to draw.
func (s *Stage) Runs() bool { return s.builtIn || s.shader != nil }

func (s *Stage) compiled() *ebiten.Shader {
	if s.shader == nil {
		s.shader = mustCompile(slices.Concat(assets.StageShader(s.Name), assets.StageShader("inputs")))
	}
	return s.shader
}

const numBuiltIn = 5

// Catalog is the stages that can be chosen. It is for the game's goroutine.
type Catalog struct {
	stages []*Stage
	// latest is where the next rotation starts from, so that each song opens on another stage.
	latest int
}

// NewCatalog returns a catalog of the built-in stages. None is compiled until it is drawn.
func NewCatalog() *Catalog {
	c := &Catalog{latest: -1}
	for _, label := range [numBuiltIn]string{"Skyline", "Aurora", "Strands", "Eclipse", "Cube"} {
		c.stages = append(c.stages, &Stage{Name: strings.ToLower(label), Label: label, builtIn: true})
	}
	return c
}

// Stages returns the built-in stages, and then the player's by name.
func (c *Catalog) Stages() []*Stage { return c.stages }

// Find returns the stage of that name, or nil.
func (c *Catalog) Find(name string) *Stage {
	for _, s := range c.stages {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// Chosen is Find for a name as a player may write it: in any case, and with or without a file's extension.
func (c *Catalog) Chosen(name string) *Stage {
	if s := c.Find(name); s != nil || name == session.RotateStages || name == session.NoStage {
		return s
	}
	for _, s := range c.stages {
		if strings.EqualFold(s.Name, name) || strings.EqualFold(strings.TrimSuffix(s.Name, path.Ext(s.Name)), name) {
			return s
		}
	}
	return nil
}

// rotation returns the nearest stage that is ready, starting so many places from another. It returns nil if none is.
func (c *Catalog) rotation(from *Stage, by int, ready func(*Stage) bool) *Stage {
	at := slices.Index(c.stages, from)
	if at < 0 {
		at, by = c.latest, 1
	} else if by == 0 {
		return from
	}
	for range c.stages {
		at = (at + by + len(c.stages)) % len(c.stages)
		if ready(c.stages[at]) {
			c.latest = at
			return c.stages[at]
		}
	}
	return nil
}
