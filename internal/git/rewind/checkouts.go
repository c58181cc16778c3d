package rewind

import "path"

// Checkout is a file that git replaced as it went to a commit which the steps did not make,
// as in a pull or a switch. Before and After are blobs, or "" where there was no file.
type Checkout struct{ Before, After string }

// noteCheckouts adds, by absolute path, those that are not taken back with HEAD.
func (p *plan) noteCheckouts(to map[string][]Checkout) {
	final := p.back.Values.commit()
	for _, step := range p.steps {
		if step.From == final {
			return
		}
		if step.From == step.To {
			continue
		}
		staying, theirs := p.treeMoves(step.From, final), p.broughtIn(step)
		for name, move := range p.treeMoves(step.From, step.To) {
			if _, stays := staying[name]; stays && theirs[name] {
				file := path.Join(p.root, pathOf(name))
				to[file] = append(to[file], Checkout{blobOf(move.Before), blobOf(move.After)})
			}
		}
	}
}

// broughtIn names the entries that differ in the older commits which a step went to, merged or rebased on.
func (p *plan) broughtIn(step Change) map[string]bool {
	gained := p.beyond([]string{step.To}, []string{step.From})
	tips, hasMade := []string(nil), false
	for _, move := range step.Moves {
		for _, made := range move.Made {
			hasMade = hasMade || gained[made] != nil
			for _, parent := range gained[made] {
				if gained[parent] != nil {
					tips = append(tips, parent)
				}
			}
		}
	}
	if !hasMade {
		tips = []string{step.To}
	}
	names := map[string]bool{}
	for _, tip := range tips {
		for name := range p.treeMoves(step.From, tip) {
			names[name] = true
		}
	}
	return names
}
