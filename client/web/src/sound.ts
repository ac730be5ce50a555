// Plays the sounds that the worker makes and chooses.

import { computed, signal } from "@preact/signals";

import type { Playback } from "../generated/core";
import { settings } from "./settings";

const SAMPLE_RATE = 48_000;
const VOLUME = 0.4;
/** The din of battle is spread over the time between two updates. */
const SPREAD_SECONDS = 0.2;
const PITCH_SPREAD_CENTS = 360;

const output = signal<AudioNode>();
const buffers = new Map<number, AudioBuffer>();

export const playsSound = computed(() => settings.sound.value && output.value !== undefined);

/** A browser lets a page make a sound only after a click or a key. */
export function openSpeakerOnGesture(): void {
  const open = () => {
    if (output.value || !settings.sound.value || !("AudioContext" in window)) return;
    const context = new AudioContext();
    const volume = new GainNode(context, { gain: VOLUME });
    volume.connect(context.createDynamicsCompressor()).connect(context.destination);
    output.value = volume;
  };
  for (const gesture of ["click", "pointerup", "keydown"]) addEventListener(gesture, open);
}

export function play({ sound, gain, isDin, samples }: Playback): void {
  if (samples.length > 0) buffers.set(sound, toBuffer(new Float32Array(samples.slice().buffer)));
  const [destination, buffer] = [output.value, buffers.get(sound)];
  // While it is suspended sounds would pile up, to come all at once.
  if (!buffer || destination?.context.state !== "running") return;
  const { context } = destination;
  const detune = isDin ? (Math.random() * 2 - 1) * PITCH_SPREAD_CENTS : 0;
  const source = new AudioBufferSourceNode(context, { buffer, detune });
  source.connect(new GainNode(context, { gain })).connect(destination);
  source.start(context.currentTime + (isDin ? Math.random() * SPREAD_SECONDS : 0));
}

function toBuffer(samples: Float32Array<ArrayBuffer>): AudioBuffer {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}
