// Carries packets as WebTransport datagrams, so that a lost one holds no other back.

/** What a hub sends first on a WebSocket that was opened with `?datagrams`. */
export interface DatagramOffer {
  port: number;
  path: string;
  sha256: number[];
}

/** As long as the longest packet, and all zeros, which no packet is. The hub echoes it. */
const PROBE = new Uint8Array(1200);
const PROBES = 5;
const PROBE_INTERVAL_MS = 300;
/** The browser drops what exceeds this, and its own default is a single datagram or a few. */
const QUEUED_DATAGRAMS = 128;

/** Browsers offer WebTransport only to a secure page. */
export const hasDatagrams = "WebTransport" in globalThis;

export class Datagrams {
  /** Whether packets of full size are known to pass both ways. */
  isOpen = false;
  private readonly transport: WebTransport;
  private writer: WritableStreamDefaultWriter<Uint8Array> | undefined;

  constructor(host: string, offer: DatagramOffer, received: (packet: Uint8Array) => void) {
    this.transport = new WebTransport(`https://${host}:${offer.port}${offer.path}`, {
      serverCertificateHashes: [{ algorithm: "sha-256", value: new Uint8Array(offer.sha256) }],
    });
    // However it ends, the WebSocket carries on.
    const end = () => void (this.isOpen = false);
    this.transport.closed.then(end, end);
    this.read(received).then(end, end);
  }

  send(packet: Uint8Array): void {
    this.writer?.write(packet).catch(() => (this.isOpen = false));
  }

  close(): void {
    this.isOpen = false;
    this.transport.close();
  }

  private async read(received: (packet: Uint8Array) => void): Promise<void> {
    const { ready, datagrams } = this.transport;
    await ready;
    datagrams.incomingHighWaterMark = datagrams.outgoingHighWaterMark = QUEUED_DATAGRAMS;
    this.writer = datagrams.writable.getWriter();
    this.probe(PROBES);
    const reader = (datagrams.readable as ReadableStream<Uint8Array>).getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (next.value.some((byte) => byte !== 0)) received(next.value);
      else this.isOpen = true;
    }
  }

  private probe(left: number): void {
    if (this.isOpen) return;
    if (left === 0) return this.close();
    this.send(PROBE);
    setTimeout(() => this.probe(left - 1), PROBE_INTERVAL_MS);
  }
}
