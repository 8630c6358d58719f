package setlist

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"time"

	"drumhero/game/library"
	"drumhero/game/share"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/work"
)

// attachment names the lists in a shared file.
const attachment = "setlists"

type sharedList struct {
	Name  string       `json:"name"`
	Items []sharedItem `json:"items"`
}

// A sharedItem knows its song by its index in the file, since a track's name is a path on the sender's computer.
type sharedItem struct {
	Item
	Index int `json:"song_index"`
}

func (l *sharedList) add(item Item, index int) {
	item.Song, item.Track = "", ""
	l.Items = append(l.Items, sharedItem{item, index})
}

func finish(file *share.Writer, lists []sharedList) error {
	if len(lists) == 0 {
		return file.Finish(nil)
	}
	encoded, err := json.Marshal(lists)
	if err != nil {
		return err
	}
	return file.Finish(map[string]json.RawMessage{attachment: encoded})
}

// Share writes a shared file of a list and its songs.
func Share(w io.Writer, home *store.Store, l List, progress work.Progress) error {
	if len(l.Items) == 0 {
		return errors.New("the list is empty: add a song to it first")
	}
	file, shared, indexes := share.NewWriter(w, home), sharedList{Name: l.Name}, map[string]int{}
	for n, item := range l.Items {
		if _, added := indexes[item.Song]; !added {
			s, err := library.SongOf(home, item.Header(), progress.Uncounted())
			if err == nil {
				indexes[item.Song], err = file.Add(s, progress.Uncounted())
			}
			if err != nil {
				return err
			}
		}
		shared.add(item, indexes[item.Song])
		if err := progress.Step(n+1, len(l.Items)); err != nil {
			return err
		}
	}
	return finish(file, []sharedList{shared})
}

// ShareSong writes a shared file of one song, with whatever the lists ask of it as its homework.
func ShareSong(w io.Writer, home *store.Store, s *song.Song, progress work.Progress) error {
	file := share.NewWriter(w, home)
	index, err := file.Add(s, progress)
	if err != nil {
		return err
	}
	var lists []sharedList
	for _, l := range Open(home).Get().Sorted() {
		shared := sharedList{Name: l.Name}
		for _, item := range l.Items {
			if item.Song == s.ID() {
				shared.add(item, index)
			}
		}
		if len(shared.Items) > 0 {
			lists = append(lists, shared)
		}
	}
	return finish(file, lists)
}

// Receive keeps the lists of a shared file whose songs have been added, and returns their names.
// It replaces none: a list that is here already is left as it is, and another of its name gets a number.
func Receive(home *store.Store, file library.Shared, now time.Time) (names []string, err error) {
	encoded := file.Attachments[attachment]
	if encoded == nil {
		return nil, nil
	}
	var lists []sharedList
	if json.Unmarshal(encoded, &lists) != nil || len(lists) > MostItems {
		return nil, errors.New("the shared file's set list is damaged: ask for it again")
	}
	err = Open(home).Update(func(shelf *Shelf) {
		for _, shared := range lists {
			l := shared.here(file.Songs, now)
			if len(l.Items) > 0 {
				names = append(names, shelf.keep(l))
			}
		}
	})
	return names, err
}

// here returns the list with the songs as they are in this library, without those that were refused.
func (l sharedList) here(songs []library.SharedSong, now time.Time) List {
	list := List{Name: l.Name, Since: now}
	for _, item := range l.Items {
		if item.Index >= 0 && item.Index < len(songs) && songs[item.Index].Track != "" {
			s := songs[item.Index]
			item.Song, item.Title, item.Track = s.ID, s.Title, s.Track
			list.Items = append(list.Items, item.Item)
		}
	}
	list.Repair()
	return list
}

func (s *Shelf) keep(l List) (name string) {
	lists := s.Sorted()
	same := slices.IndexFunc(lists, func(ours List) bool { return reflect.DeepEqual(ours.Items, l.Items) })
	if same >= 0 {
		return lists[same].Name
	}
	l.Name = s.FreeName(l.Name)
	s.Lists[l.Name] = l
	return l.Name
}
