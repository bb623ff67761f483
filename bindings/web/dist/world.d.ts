/** The text or the bytes of a file. */
export type FileContents = string | Uint8Array | ArrayBuffer;
/** Gives the file at `path`, which is already joined to the folder of the file that names it. */
export type ReadFile = (path: string) => FileContents | Promise<FileContents>;
/** The kinds of thing that a world names. */
export type NameKind = "zone" | "weather" | "phase" | "season" | "sound" | "species" | "shelter" | "tag" | "event" | "number";
/** A world: its clock, zones, weathers, animals and the rules for what is heard. It never changes. */
export declare class World {
    #private;
    /** The world's `name` key, or else its file's name without the extension. */
    readonly title: string;
    /** Whether world time is seconds since 1970 in UTC, and not seconds since the game began. */
    readonly followsUtc: boolean;
    /** How long a day lasts. */
    readonly daySeconds: number;
    /** How long each roll of the weather lasts. */
    readonly weatherSeconds: number;
    /** The zone that a listener starts in. */
    readonly defaultZone: string;
    private constructor();
    /** A world that ships with Sereno: `alfaria`, `earth`, `fjords` or `valley`. */
    static builtin(name?: string): Promise<World>;
    /**
     * Reads a world file, the worlds that it extends and its species files.
     *
     * Without `readFile`, a browser fetches them and Node reads them from disk.
     */
    static load(path: string | URL, readFile?: ReadFile): Promise<World>;
    /** Reads a world that you already hold. Without `readFile` it may name no other file. */
    static parse(name: string, contents: FileContents, readFile?: ReadFile): Promise<World>;
    /** Every name of one kind, in the order of the world's file. */
    names(kind: NameKind): string[];
    /** The probability of each weather in a zone, from 0 to 1: in a season, or before any. */
    odds(zone: string, season?: string): Record<string, number>;
    /** The world time of an hour, from 0 to 24, on a numbered day. The first day is 1. */
    secondsAt(day: number, hour: number): number;
    /** The least and the most that one of its numbers can be. */
    numberRange(number: string): [least: number, most: number];
}
