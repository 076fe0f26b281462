// Tells of each sound that starts. A sound lasts for its frames, and is heard only while they run in real time.

import { after, cancel, timeNow } from './clock.ts';
import { origins, track } from './loading.ts';
import { emit, type Foreign, fileNameOf, type Realm, state, wrap, wrapProperty } from './state.ts';

const AUTOMATIONS = [
  'setValueAtTime',
  'linearRampToValueAtTime',
  'exponentialRampToValueAtTime',
  'setTargetAtTime',
];
/** Emscripten streams all its sound as buffers this short, and engines unlock their context with one. */
const LEAST_NAMELESS_SECONDS = 0.25;

interface Playback {
  /** Where it was, in seconds, at the time `since`. Without that it is paused. */
  position: number;
  since?: number;
  timer?: number;
  isEnded?: boolean;
}

const contexts = new Map<AudioContext, { realTime(): number; setHeard(isHeard: boolean): void }>();
const sources = new WeakMap<object, { timer?: number; isHeard: boolean }>();
const playbacks = new WeakMap<HTMLMediaElement, Playback>();
const playing = new Map<HTMLMediaElement, (isHeard: boolean) => void>();
let wasLive = false;

const seconds = (): number => timeNow() / 1000;
const tell = (name: string): void => emit('sound/played', { name, frame: state.frame });

/** A time of the game's, as the sound card has it. */
function realTimeOf(when = 0): number {
  const clock = [...contexts.values()].at(-1);
  return Math.max(0, when > 0 && clock ? clock.realTime() + when - seconds() : when);
}

export function followLiveness(): void {
  if (wasLive === state.isLive) return;
  wasLive = state.isLive;
  for (const { setHeard } of contexts.values()) setHeard(wasLive);
  for (const setHeard of playing.values()) setHeard(wasLive);
}

function ignoreReal(target: EventTarget, ...types: string[]): void {
  for (const type of types)
    target.addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
}

function installContexts(realm: Realm): void {
  const base = realm.BaseAudioContext.prototype;
  const { suspend, resume } = realm.AudioContext.prototype;
  const realTime = Object.getOwnPropertyDescriptor(base, 'currentTime')?.get as () => number;
  const asked = new WeakMap<object, string>();
  const setHeard = (context: AudioContext, isHeard: boolean): void =>
    void (isHeard && asked.get(context) === 'running' ? resume : suspend)
      .call(context)
      .catch(() => contexts.delete(context));

  realm.AudioContext = new Proxy(realm.AudioContext, {
    construct(RealContext, args, made) {
      const context: AudioContext = Reflect.construct(RealContext, args, made);
      asked.set(context, 'running');
      ignoreReal(context, 'statechange');
      contexts.set(context, {
        realTime: () => realTime.call(context),
        setHeard: (is) => setHeard(context, is),
      });
      setHeard(context, state.isLive);
      return context;
    },
  });
  for (const [name, wanted] of Object.entries({ suspend: 'suspended', resume: 'running' }))
    wrap(realm.AudioContext.prototype, name, async (_original, context) => {
      asked.set(context, wanted);
      setHeard(context, state.isLive);
    });
  wrapProperty(base, 'state', {
    get: (self, own) => (own() === 'closed' ? own() : (asked.get(self) ?? own())),
  });
  wrapProperty(base, 'currentTime', { get: (self, own) => (asked.has(self) ? seconds() : own()) });
  wrap(base, 'decodeAudioData', (original, self, [bytes, done, failed]) => {
    const named = (buffer: AudioBuffer): void => {
      origins.set(buffer, origins.get(bytes) ?? '');
      done?.(buffer);
    };
    const decoding = track(original.call(self, bytes, named, failed));
    if (failed) decoding.catch(() => {});
    return decoding;
  });
  for (const name of AUTOMATIONS)
    wrap(realm.AudioParam.prototype, name, (original, self, [value, when, ...rest]) =>
      original.call(self, value, realTimeOf(when), ...rest),
    );
}

function installSources(realm: Realm): void {
  const endAt = (source: Foreign, when: number): void => {
    const entry = sources.get(source) as { timer?: number };
    cancel(entry.timer ?? 0);
    entry.timer = after((when - seconds()) * 1000, () => source.dispatchEvent(new Event('ended')));
  };

  for (const { prototype } of [realm.AudioBufferSourceNode, realm.AudioScheduledSourceNode])
    wrap(prototype, 'start', (original, source, args) => {
      if (!contexts.has(source.context)) return original.apply(source, args);
      const [when = 0, offset = 0, duration] = args;
      const { buffer, loop, playbackRate } = source;
      const name = buffer ? fileNameOf(origins.get(buffer) ?? '') : 'oscillator';
      if (name || buffer.duration >= LEAST_NAMELESS_SECONDS) tell(name || 'sound');

      // Those of a stretch that was hurried through would all sound at once when the game runs on.
      const isHeard = state.isLive || !buffer || loop;
      sources.set(source, { isHeard });
      ignoreReal(source, 'ended');
      if (isHeard) original.call(source, realTimeOf(when), ...args.slice(1));
      const length = duration ?? (buffer && !loop ? buffer.duration - offset : undefined);
      if (length !== undefined) endAt(source, Math.max(when, seconds()) + length / playbackRate.value);
    });
  wrap(realm.AudioScheduledSourceNode.prototype, 'stop', (original, source, [when = 0]) => {
    const entry = sources.get(source);
    if (entry?.isHeard !== false) original.call(source, entry ? realTimeOf(when) : when);
    if (entry) endAt(source, when);
  });
}

function installElements(realm: Realm): void {
  const media = realm.HTMLMediaElement.prototype;
  const { play, pause } = media;
  const positionOf = (audio: HTMLMediaElement, { position, since }: Playback): number => {
    const reached = position + (since === undefined ? 0 : (seconds() - since) * audio.playbackRate);
    return audio.loop && audio.duration ? reached % audio.duration : reached;
  };

  function set(audio: HTMLMediaElement, position: number, isPlaying: boolean): void {
    cancel(playbacks.get(audio)?.timer ?? 0);
    const playback: Playback = { position, since: isPlaying ? seconds() : undefined };
    playbacks.set(audio, playback);
    const setHeard = (isHeard: boolean): void =>
      void (isHeard ? play.call(audio).catch(() => {}) : pause.call(audio));
    setHeard(isPlaying && state.isLive);
    if (!isPlaying) return void playing.delete(audio);

    playing.set(audio, setHeard);
    const end = (): void => {
      set(audio, audio.loop ? 0 : audio.duration, audio.loop);
      if (audio.loop) return;
      (playbacks.get(audio) as Playback).isEnded = true;
      audio.dispatchEvent(new Event('ended'));
    };
    const arm = (): void => {
      if (playbacks.get(audio) !== playback || !Number.isFinite(audio.duration)) return;
      playback.timer = after(
        ((audio.duration - positionOf(audio, playback)) / audio.playbackRate) * 1000,
        end,
      );
    };
    if (audio.readyState > 0) return void arm();
    audio.preload = 'auto';
    void track(
      new Promise((resolve) => audio.addEventListener('loadedmetadata', resolve, { once: true })),
      1000,
    ).then(arm);
  }

  wrap(media, 'play', async (original, audio: HTMLMediaElement) => {
    if (audio.localName !== 'audio') return original.call(audio);
    if (!playbacks.has(audio)) ignoreReal(audio, 'ended', 'play', 'playing', 'pause');
    if (!audio.paused) return;
    tell(fileNameOf(audio.currentSrc || audio.src) || 'sound');
    set(audio, audio.ended ? 0 : audio.currentTime, true);
    for (const type of ['play', 'playing']) after(0, () => audio.dispatchEvent(new Event(type)));
  });
  wrap(media, 'pause', (original, audio: HTMLMediaElement) =>
    playbacks.has(audio) ? set(audio, audio.currentTime, false) : original.call(audio),
  );

  const counted =
    (read: (audio: HTMLMediaElement, playback: Playback) => unknown) =>
    (audio: HTMLMediaElement, own: () => unknown): unknown => {
      const playback = playbacks.get(audio);
      return playback ? read(audio, playback) : own();
    };
  wrapProperty(media, 'paused', { get: counted((_audio, { since }) => since === undefined) });
  wrapProperty(media, 'ended', { get: counted((_audio, { isEnded }) => isEnded === true) });
  wrapProperty(media, 'currentTime', {
    get: counted(positionOf),
    set: (audio, position) => void (playbacks.has(audio) && set(audio, Number(position), !audio.paused)),
  });
}

export function installSounds(realm: Realm): void {
  installContexts(realm);
  installSources(realm);
  installElements(realm);
}
