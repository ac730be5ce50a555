// Carries the session's QUIC packets through a WebSocket, one to a message, or as datagrams where a
// hub offers that.

import { Datagrams, type DatagramOffer, hasDatagrams } from "./datagrams";

export interface TunnelEvents {
  opened(): void;
  received(packet: Uint8Array): void;
  closed(code: number): void;
}

/** With more than this waiting, a packet is dropped as a full router would, and QUIC sends it again. */
const MOST_BUFFERED_BYTES = 64 * 1024;

export class Tunnel {
  private socket: WebSocket | undefined;
  private datagrams: Datagrams | undefined;

  constructor(
    private readonly url: string,
    private readonly events: TunnelEvents,
  ) {}

  open(): void {
    const socket = new WebSocket(hasDatagrams ? `${this.url}?datagrams` : this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.events.opened();
    const received = (packet: Uint8Array) => {
      if (this.socket === socket) this.events.received(packet);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") {
        const offer = JSON.parse(data) as DatagramOffer;
        this.datagrams ??= new Datagrams(new URL(this.url).hostname, offer, received);
      } else if (data.byteLength === 0) {
        // While datagrams carry the game, the hub asks in this way whether we are still here.
        socket.send(data);
      } else {
        received(new Uint8Array(data));
      }
    };
    socket.onclose = ({ code }) => {
      this.close();
      this.events.closed(code);
    };
    this.socket = socket;
  }

  send(packet: Uint8Array): void {
    const { socket, datagrams } = this;
    if (datagrams?.isOpen) {
      datagrams.send(packet);
    } else if (
      socket?.readyState === WebSocket.OPEN &&
      socket.bufferedAmount < MOST_BUFFERED_BYTES
    ) {
      socket.send(packet);
    }
  }

  close(): void {
    const { socket } = this;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.datagrams?.close();
    this.socket = this.datagrams = undefined;
  }
}
