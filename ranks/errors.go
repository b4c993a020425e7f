package ranks

import (
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Causes that callers can test for with errors.Is.
var (
	ErrLocked   = storage.ErrLocked  // another process has the file open
	ErrNewer    = storage.ErrNewer   // a newer version wrote the file or the export
	ErrDamaged  = storage.ErrDamaged // the file is cut short, fails a checksum, or was replaced while in use
	ErrBug      = storage.ErrBug     // the store's own code panicked; the message has the stack
	ErrNotFound = model.ErrNotFound
	ErrInvalid  = model.ErrInvalid // a result is outside the limits of Result.Validate
)
