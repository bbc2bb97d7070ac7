package bridge

import (
	"archive/zip"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hack-pad/hackpadfs"
)

// Store keeps workspaces, one file each. A save never writes over a file: it
// writes a new revision, and then removes the one that it grew from. So a
// failed save leaves the last one whole, and two tabs that edit one workspace
// end with one each. One goroutine calls it at a time.
type Store struct {
	// Open is called until it succeeds.
	Open func() (hackpadfs.FS, error)

	disk hackpadfs.FS
	// files are those of the last save, so that the next need only bring the changed ones.
	files []file
	server
}

// revision is one file of the store, named MILLISECONDS_RANDOM_NAME.zip.
type revision struct {
	ID    string `json:"revision"`
	Name  string `json:"name"`
	Saved int64  `json:"saved"`
	Size  int64  `json:"size"`
}

// Call answers one request frame. The reply is valid until the next call.
func (s *Store) Call(frame []byte) []byte { return s.serve(frame, s.answer) }

func (s *Store) answer(req request, files []file) error {
	if s.disk == nil {
		disk, err := s.Open()
		if err != nil {
			return err
		}
		s.disk = disk
	}
	switch req.Op {
	case "save":
		s.files = files
		return s.save(req)
	case "save-changes":
		for _, changed := range files {
			s.files[slices.IndexFunc(s.files, func(f file) bool { return f.path == changed.path })] = changed
		}
		return s.save(req)
	case "list":
		saved, err := retried(s.list)
		return errors.Join(err, s.reply.json(saved))
	case "load":
		return s.load(req.Revision)
	case "resume":
		_, err := retried(func() (any, error) { return nil, s.resume(req.Revision) })
		return err
	case "delete":
		return s.remove(req.Revision)
	}
	return fmt.Errorf("unknown request %q", req.Op)
}

// retried reads again when another tab's save has removed a file meanwhile.
func retried[T any](read func() (T, error)) (result T, err error) {
	for range 5 {
		if result, err = read(); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return result, err
}

func (s *Store) save(req request) error {
	// Deflating a large chart would cost far more than writing it.
	data, err := bundle{Name: req.Name, Options: req.Options, files: s.files}.pack(zip.Store)
	if err != nil {
		return err
	}
	id := fmt.Sprintf("%d_%s_%s.zip", time.Now().UnixMilli(), rand.Text(), url.PathEscape(req.Name))
	if err := hackpadfs.WriteFullFile(s.disk, id, data, 0o644); err != nil {
		_ = s.remove(id) // An empty file is never listed.
		return err
	}
	if req.Revision != "" {
		_ = s.remove(req.Revision) // The work is safe, and the user can delete the older copy.
	}
	s.reply.text(id)
	return nil
}

func (s *Store) remove(id string) error {
	if err := hackpadfs.Remove(s.disk, id); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// list gives the newest first.
func (s *Store) list() ([]revision, error) {
	entries, err := hackpadfs.ReadDir(s.disk, ".")
	if err != nil {
		return nil, err
	}
	saved := []revision{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		// A file is empty until its one write is done.
		if parts := strings.SplitN(strings.TrimSuffix(entry.Name(), ".zip"), "_", 3); len(parts) == 3 && info.Size() > 0 {
			when, _ := strconv.ParseInt(parts[0], 10, 64)
			name, _ := url.PathUnescape(parts[2])
			saved = append(saved, revision{entry.Name(), name, when, info.Size()})
		}
	}
	slices.SortFunc(saved, func(a, b revision) int { return cmp.Compare(b.Saved, a.Saved) })
	return saved, nil
}

// resume loads a revision, or the newest if that one has been replaced. With nothing saved, it replies with no revision.
func (s *Store) resume(id string) error {
	saved, err := s.list()
	if err != nil {
		return err
	}
	if len(saved) == 0 {
		s.reply.text("")
		return nil
	}
	return s.load(saved[max(0, slices.IndexFunc(saved, func(r revision) bool { return r.ID == id }))].ID)
}

func (s *Store) load(id string) error {
	data, err := hackpadfs.ReadFile(s.disk, id)
	if err != nil {
		return cannotOpen("The saved work", err)
	}
	files, err := unzip(data, func(*zip.File) (bool, error) { return true, nil })
	if err != nil {
		return cannotOpen("The saved work", err)
	}
	saved, err := bundleOf(files)
	if err != nil {
		return cannotOpen("The saved work", err)
	}
	s.reply.text(id)
	return s.reply.bundle(saved)
}
