import { Controls } from "./controls.js";
import { SerenoError } from "./error.js";
import { type Report, Speaker } from "./speaker.js";
import type { Call, Conditions, Slot, Strike, Thunder, Update } from "./types.js";
import { checkWorld, World } from "./world.js";

/** What {@link Ambience.create} may be told. */
export interface AmbienceOptions {
  /** The world to play. The default is alfaria. */
  readonly world?: World;
  /**
   * The game's own context. The game then connects `node`, and the context is never suspended or
   * closed for it. Without one, the ambience has its own and plays to the speakers.
   */
  readonly context?: AudioContext;
  /**
   * Real time in seconds, which times lightning, calls and eases, and must keep pace with the
   * wall. The default is the system's UTC. Give a server's time, and all players agree.
   */
  readonly realClock?: () => number;
  /**
   * World time in seconds, which drives the weather, the day and the seasons, and may pause, race
   * or jump. The default is real time if the world follows UTC, and else the time since creation.
   */
  readonly worldClock?: () => number;
}

/** The events of an {@link Ambience}, and what their listeners get. */
export interface AmbienceEvents {
  /** Lightning has struck: draw it now. */
  flash: Strike;
  /** Its thunder has begun to sound. */
  thunder: Thunder;
  /** An animal has begun to call. */
  call: Call;
}

/** Events that are older than this waited behind a blocked page, and are dropped. */
const STALE_SECONDS = 2;
/** A world clock that has not moved for this long is taken to be paused. */
const STANDSTILL_SECONDS = 0.25;

/** A world that is running, and its sound. */
export class Ambience extends Controls {
  /** The context that it plays in. */
  readonly context: AudioContext;
  /** Its stereo output. */
  readonly node: AudioNode;

  readonly #speaker: Speaker;
  readonly #ownsContext: boolean;
  readonly #realClock: () => number;
  readonly #worldClock: (() => number) | undefined;
  readonly #createdSeconds: number;
  readonly #listeners = new Map<string, Set<(event: never) => void>>();
  #state: "stopped" | "playing" | "closed" = "stopped";
  #slots: readonly Slot[] = [];
  #conditions: Conditions | undefined;
  /** The world time of the last update, and the real time at which it last differed. */
  #moved = { worldSeconds: 0, realSeconds: -Infinity };

  /** Loads the engine. It is silent until {@link play}, so this need not wait for a click. */
  static async create(options: AmbienceOptions = {}): Promise<Ambience> {
    if (typeof AudioContext === "undefined") {
      throw new SerenoError("there is no Web Audio here: a `Simulation` runs without it");
    }
    const world = checkWorld(options.world ?? (await World.builtin()));
    // Ambience needs no low latency, and larger buffers save a phone's battery.
    const context = options.context ?? new AudioContext({ latencyHint: "playback" });
    try {
      return new Ambience(world, context, await Speaker.open(context, world), options);
    } catch (error) {
      if (!options.context) void context.close();
      throw error;
    }
  }

  private constructor(
    world: World,
    context: AudioContext,
    speaker: Speaker,
    options: AmbienceOptions,
  ) {
    super(world);
    this.context = context;
    this.node = speaker.node;
    this.#speaker = speaker;
    this.#ownsContext = !options.context;
    this.#realClock = options.realClock ?? (() => Date.now() / 1000);
    this.#worldClock = options.worldClock;
    this.#createdSeconds = this.#realClock();
    speaker.onNudge = () => this.update();
    speaker.onReport = this.#takeReport.bind(this);
    speaker.onSilent = this.#rest.bind(this);
    if (this.#ownsContext) this.node.connect(context.destination);
    this.#rest();
  }

  /**
   * Fades the sound in, and resumes the context. Call it from a click; a second call changes
   * nothing. It resolves once the browser allows sound.
   */
  async play(): Promise<void> {
    if (this.#state === "closed") throw new SerenoError("this ambience has been closed");
    this.update();
    this.#state = "playing";
    this.#speaker.post({ kind: "play" });
    await this.context.resume();
  }

  /** Fades the sound out, after which it costs no CPU. The world goes on. */
  stop(): void {
    if (this.#state !== "playing") return;
    this.#state = "stopped";
    this.#speaker.post({ kind: "stop" });
  }

  /** Fades the sound out for good, and frees the worklet and any context of its own. */
  close(): void {
    if (this.#state === "closed") return;
    this.#state = "closed";
    this.#speaker.post({ kind: "close" });
    if (this.context.state !== "running") this.#rest();
  }

  /** Whether {@link play} has been called, and neither `stop` nor `close` since. */
  get playing(): boolean {
    return this.#state === "playing";
  }

  /**
   * Reads the clocks, fires any flashes and gives the conditions to draw. Call it once a frame.
   *
   * While it plays it also updates itself whenever frames stop, as they do in a hidden tab.
   */
  update(): Conditions {
    const realSeconds = this.#realClock();
    const worldSeconds = this.#worldClock ? this.#worldClock() : this.#worldSecondsAt(realSeconds);
    const { conditions, flashes } = this.ask("update", [worldSeconds, realSeconds]) as Update;
    this.#conditions = conditions;
    if (worldSeconds !== this.#moved.worldSeconds) this.#moved = { worldSeconds, realSeconds };
    const worldRuns = realSeconds - this.#moved.realSeconds < STANDSTILL_SECONDS;
    this.#speaker.step({ worldSeconds, realSeconds, worldRuns });
    for (const flash of flashes) this.#emit("flash", flash);
    return conditions;
  }

  /** The conditions at the last update. */
  get conditions(): Conditions {
    return this.#conditions ?? this.update();
  }

  /** The sounds that are being heard, with their meters: never more than the cap. */
  get slots(): readonly Slot[] {
    return this.playing ? this.#slots : [];
  }

  /** Listens for an event. Returns the function that stops listening. */
  on<Name extends keyof AmbienceEvents>(
    name: Name,
    listener: (event: AmbienceEvents[Name]) => void,
  ): () => void {
    if (!["flash", "thunder", "call"].includes(name)) {
      throw new SerenoError(`unknown event \`${name}\`: there are flash, thunder and call`);
    }
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** As {@link Controls.setWorld}. The audio thread reads the world too, between two callbacks. */
  override setWorld(world: World): void {
    super.setWorld(world);
    this.#speaker.setWorld(world);
    this.#updateSoon();
  }

  /** @internal */
  protected override command(verb: string, values: readonly unknown[]): void {
    super.command(verb, values);
    this.#speaker.command(verb, values);
    this.#updateSoon();
  }

  /** @internal */
  protected askOfNow(verb: string, values?: readonly unknown[]): unknown {
    if (!this.#conditions || !this.playing) this.update();
    return this.ask(verb, values);
  }

  /** So that a control is heard at once, even if the game never calls `update`. */
  #updateSoon(): void {
    // The first update is the game's to make: all that is set before it applies with no ease.
    if (!this.#conditions) return;
    queueMicrotask(() => {
      if (this.#speaker.hasCommands) this.update();
    });
  }

  #worldSecondsAt(realSeconds: number): number {
    return this.world.followsUtc ? realSeconds : realSeconds - this.#createdSeconds;
  }

  #takeReport({ slots, events }: Report): void {
    this.#slots = slots;
    for (const [name, event] of events) {
      if (this.#realClock() - event.realSeconds < STALE_SECONDS) this.#emit(name, event);
    }
  }

  #emit(name: keyof AmbienceEvents, event: AmbienceEvents[keyof AmbienceEvents]): void {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(event as never);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** Lets go of the sound card once the sound has faded. */
  #rest(): void {
    if (this.#state === "closed") this.node.disconnect();
    if (this.playing || !this.#ownsContext || this.context.state === "closed") return;
    void (this.#state === "closed" ? this.context.close() : this.context.suspend());
  }
}
