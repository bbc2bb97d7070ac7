//go:build js && wasm

// Command wasm runs the engine in a browser worker. It sets two functions that
// take a request frame: globalThis.throughline returns the engine's reply frame,
// and globalThis.throughlineStore passes the store's to a callback.
package main

import (
	"context"
	"syscall/js"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/indexeddb"

	"throughline/wasm/bridge"
)

// database is where every release looks for saved work.
const database = "throughline"

var uint8Array = js.Global().Get("Uint8Array")

func main() {
	var session bridge.Session
	js.Global().Set("throughline", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return toJS(session.Call(toGo(args[0])))
	}))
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
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
