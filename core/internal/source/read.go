package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"unsafe"
)

// Read returns a file's bytes. It stops one byte past limit, which is enough to refuse the file.
func Read(fsys fs.FS, name string, limit int64) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	// Nothing else has the buffer, and a copy would double a large chart's memory.
	return unsafe.String(unsafe.SliceData(data.Bytes()), data.Len()), errors.Join(err, file.Close())
}
