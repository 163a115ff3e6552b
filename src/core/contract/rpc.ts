import { createBirpc, type BirpcReturn } from 'birpc';
import { Refusal } from '../phrase.ts';
import { failed, type Failure } from './reply.ts';

/** One end of a way between two threads or processes. */
export interface Channel {
  post(message: unknown): void;
  listen(listener: (message: unknown) => unknown): void;
}

export type Remote<Served extends object> = BirpcReturn<Served, object>;

/** Serves the methods of `served` on a channel, and gives those of the other end. A refusal crosses as a refusal. */
export function rpcOver<Other extends object>(channel: Channel, served: object = {}): Remote<Other> {
  return createBirpc<Other, object>(served, {
    post: (message) => channel.post(message),
    on: (listener) => void channel.listen(listener),
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: failed(message.e) } : message),
    deserialize: (message: { e?: Failure }) =>
      message.e ? { ...message, e: new Refusal(message.e.reason, message.e.code) } : message,
    bind: 'functions',
    // A call may wait for the user, or for Pi. It fails when the other end has gone.
    timeout: -1,
  });
}
