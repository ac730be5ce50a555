// Carries the session's QUIC packets through a WebSocket, one to a message.

export interface TunnelEvents {
  opened(): void;
  received(packet: Uint8Array): void;
  closed(code: number): void;
}

/** With more than this waiting, a packet is dropped as a full router would, and QUIC sends it again. */
const MOST_BUFFERED_BYTES = 64 * 1024;

export class Tunnel {
  private socket: WebSocket | undefined;

  constructor(
    private readonly url: string,
    private readonly events: TunnelEvents,
  ) {}

  open(): void {
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.events.opened();
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) this.events.received(new Uint8Array(data));
    };
    socket.onclose = ({ code }) => this.events.closed(code);
    this.socket = socket;
  }

  send(packet: Uint8Array): void {
    const { socket } = this;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_BUFFERED_BYTES) {
      socket.send(packet);
    }
  }

  close(): void {
    const { socket } = this;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.socket = undefined;
  }
}
