export interface ModuleFiles {
  script: string;
  wasm: string;
}

/** The bundler fills this in. The files are named from the site's folder. */
declare const BUILD: {
  board: ModuleFiles;
  engine: ModuleFiles;
  puzzles: string;
  book: string;
  club?: string;
  tables: Record<string, string>;
};

export const {
  board: BOARD_FILES,
  engine: ENGINE_FILES,
  puzzles: PUZZLE_FILE,
  book: BOOK_FILE,
  club: CLUB,
  tables: TABLE_FILES,
} = BUILD;

export const VERSION = document.querySelector<HTMLMetaElement>('meta[name=version]')?.content;
