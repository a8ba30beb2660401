/** What stood at a path. `unsaved` means that something did, and its bytes were not kept. */
export type FileState =
  | { kind: 'absent' }
  | { kind: 'file'; blob: string; mode: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number }
  | { kind: 'unsaved'; reason: string };

/** One path, before and after. */
export interface Change {
  /** Relative to the project's root, with forward slashes; absolute for a path outside it. */
  path: string;
  before: FileState;
  after: FileState;
  /** True where windows overlapped or one was never closed, so that the change may be someone else's. */
  ambiguous: boolean;
}

/** A change with its bytes at hand. A side is null where no regular file was saved: see the state's `kind`. */
export interface ChangedFile extends Change {
  beforeBytes: Uint8Array | null;
  afterBytes: Uint8Array | null;
}
