// Finds the world among the files that a visitor has chosen.

import { fileKind, World } from "sereno-web";

import { inWords } from "./dom.ts";

export interface ChosenWorld {
  readonly world: World;
  /** The names of the files that are no part of it. */
  readonly unused: readonly string[];
}

interface Attempt {
  readonly file: File;
  /** The other files that it refers to, through any that it extends. */
  readonly named: ReadonlySet<File>;
  readonly world?: World;
  readonly error?: unknown;
}

/** One byte more than a file may have: enough for the engine to refuse it. */
const ENOUGH_BYTES = 2 ** 20 + 1;

function contentsOf(file: File): Promise<ArrayBuffer> {
  return file.slice(0, ENOUGH_BYTES).arrayBuffer();
}

async function attempt(file: File, files: readonly File[]): Promise<Attempt> {
  const named = new Set<File>();
  const readFile = (path: string) => {
    // A browser tells no folders.
    const found = files.find(({ name }) => name === path.split("/").at(-1));
    if (!found) throw new Error("choose it along with the world");
    if (found !== file) named.add(found);
    return contentsOf(found);
  };
  try {
    return { file, named, world: await World.parse(file.name, await contentsOf(file), readFile) };
  } catch (error) {
    return { file, named, error };
  }
}

/** The world is the one world file that no other extends. */
export async function readWorld(files: readonly File[]): Promise<ChosenWorld> {
  const kinds = await Promise.all(files.map(async (file) => fileKind(await contentsOf(file))));
  const worldFiles = files.filter((_, at) => kinds[at] === "world");
  if (worldFiles.length === 0) {
    const found = files.map(({ name }, at) => `${name} is ${describe(kinds[at])}`);
    throw new Error(`There is no world among these files: ${inWords(found)}.`);
  }

  const attempts = await Promise.all(worldFiles.map((file) => attempt(file, files)));
  const unnamed = attempts.filter(({ file }) => !attempts.some(({ named }) => named.has(file)));
  // Worlds that extend each other in a circle are all named, and the error of each says so.
  const candidates = unnamed.length > 0 ? unnamed : attempts;
  // A faulty file may not have come as far as naming the world that it extends.
  const chosen = candidates.find(({ world }) => !world) ?? candidates[0];
  if (!chosen?.world) throw chosen?.error;
  if (candidates.length > 1) {
    const names = inWords(candidates.map(({ file }) => file.name));
    throw new Error(`${names} are separate worlds. Choose one, with the files that it names.`);
  }
  const unused = files.filter((file) => file !== chosen.file && !chosen.named.has(file));
  return { world: chosen.world, unused: unused.map(({ name }) => name) };
}

function describe(kind: string | null | undefined): string {
  return kind ? `a ${kind} file` : "not a Sereno file";
}
