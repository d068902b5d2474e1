import type * as Api from './types';

/** The tournaments on a server. A change acts for the account that this browser is signed in to. */
export interface TournamentApi {
  list(): Promise<{ tournaments: Api.ListedTournament[] }>;
  /** It leaves out the tournament while that is at this revision. */
  screen(id: string, revision?: number): Promise<Api.TournamentScreen>;
  link(id: string): Promise<Api.Link>;
  pgn(id: string): Promise<string>;
  /** The text of an HTML file. */
  bulletin(id: string, pieces: string): Promise<string>;

  create(tournament: Api.NewTournament): Promise<{ id: string }>;
  amend(id: string, tournament: Api.NewTournament): Promise<Api.Tournament>;
  cancel(id: string): Promise<unknown>;
  act(id: string, action: TournamentAction): Promise<Api.Tournament>;
  rule(id: string, ruling: Api.NewRuling): Promise<Api.Tournament>;
}

export type TournamentAction = 'join' | 'withdraw' | 'start';
