//go:build js && wasm

// Command wasm runs the engine in a browser worker. The engine takes its frames through
// exports, because a call through syscall/js costs a tenth of a small edit. The store has to
// wait for IndexedDB, so it is globalThis.throughlineStore, which passes its reply to a callback.
package main

import (
	"context"
	"syscall/js"
	"unsafe"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/indexeddb"

	"throughline/wasm/bridge"
)

// database is where every release looks for saved work.
const database = "throughline"

var (
	session        bridge.Session
	request, reply []byte
)

// reserve returns the memory for the next request.
//
//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	request = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(request))
}

// answer returns the size of the reply, which stands at replyAt until the next answer.
//
//go:wasmexport answer
func answer() int32 {
	reply, request = session.Call(request), nil
	return int32(len(reply))
}

//go:wasmexport replyAt
func replyAt() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(reply)) }

func main() {
	store := bridge.Store{Open: func() (hackpadfs.FS, error) {
		return indexeddb.NewFS(context.Background(), database, indexeddb.Options{})
	}}
	js.Global().Set("throughlineStore", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// IndexedDB answers through the event loop, which this call must not hold up.
		go func() { args[1].Invoke(toJS(store.Call(toGo(args[0])))) }()
		return nil
	}))
	select {}
}

func toGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
