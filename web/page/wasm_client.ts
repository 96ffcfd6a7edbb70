// Calls the WebAssembly module built from ../src, which implements every rule of the puzzle.

import compressed from "pots.wasm.gz";
import type { FieldError, Reply, Request } from "./messages";

/** A message is an object with one key, which is its name. */
type NameOf<Message> = Message extends unknown ? keyof Message : never;
type Body<Message, Name extends string> = Message extends Record<Name, infer It> ? It : never;

/** The module rejected the contents of a field. */
export class RequestError extends Error {
  constructor(readonly error: FieldError) {
    super(error.message);
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  pots_message(length: number): number;
  pots_reply(): number;
}

const decompressed = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
const wasm = await new Response(decompressed).arrayBuffer();
const wasmExports = (await WebAssembly.instantiate(wasm)).instance.exports as unknown as Exports;

function getMessageBuffer(length: number): Uint8Array {
  // The call may grow the memory, which replaces its buffer.
  const fragment = wasmExports.pots_message(length);
  return new Uint8Array(wasmExports.memory.buffer, fragment, length);
}

/** A lone surrogate is not a character, and would make the module reject the whole request. */
function replaceLoneSurrogates(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/** Throws a `RequestError` if the module rejects the request. */
export function sendRequest<Name extends NameOf<Request>>(
  name: Name,
  body: Body<Request, Name>,
): Body<Reply, Name> {
  const request = new TextEncoder().encode(JSON.stringify({ [name]: body }, replaceLoneSurrogates));
  getMessageBuffer(request.length).set(request);
  const text = new TextDecoder().decode(getMessageBuffer(wasmExports.pots_reply()));
  const reply = JSON.parse(text) as Record<Name, Body<Reply, Name>> & { error?: FieldError };
  if (reply.error) throw new RequestError(reply.error);
  return reply[name];
}
