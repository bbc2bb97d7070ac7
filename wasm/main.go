//go:build js && wasm

// Command wasm runs the engine in a browser worker. It sets one function,
// globalThis.throughline, which takes a request frame and returns a reply frame.
package main

import (
	"syscall/js"

	"throughline/wasm/bridge"
)

func main() {
	var session bridge.Session
	uint8Array := js.Global().Get("Uint8Array")
	js.Global().Set("throughline", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := make([]byte, args[0].Length())
		js.CopyBytesToGo(request, args[0])
		reply := session.Call(request)
		array := uint8Array.New(len(reply))
		js.CopyBytesToJS(array, reply)
		return array
	}))
	select {}
}
