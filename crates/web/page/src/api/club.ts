import type * as Api from './types';

/** The club on a server. Whatever needs an account acts for the one that this browser is signed in to. */
export interface ClubApi {
  membership(): Promise<Api.Membership>;
  /** Both bring this browser's games along. */
  signUp(account: Api.NewAccount): Promise<unknown>;
  signIn(credentials: Api.Credentials): Promise<unknown>;
  signOut(): Promise<unknown>;
  /** Tells the account's games and challenges, and then each change. It begins again after each `onLost`. */
  watch(signal: AbortSignal, onEvent: (event: Api.AccountEvent) => void, onLost: () => void): void;

  sessions(): Promise<Api.SessionView[]>;
  endSession(id: number): Promise<unknown>;
  changePassword(change: Api.NewPassword): Promise<unknown>;
  askForReset(request: Api.ResetRequest): Promise<unknown>;
  /** Gives the account's name. */
  reset(reset: Api.Reset): Promise<string>;
  /** Where the browser can save it from. */
  exportAddress(): URL;
  deleteAccount(password: Api.Password): Promise<unknown>;
  setVacation(vacation: Api.NewVacation): Promise<unknown>;

  setEmail(email: Api.NewEmail): Promise<unknown>;
  confirmEmail(link: Api.Confirmation): Promise<unknown>;
  switchMail(mail: Api.MailSwitch): Promise<unknown>;
  stopMail(key: string): Promise<unknown>;
  subscribe(subscription: PushSubscriptionJSON): Promise<unknown>;
  unsubscribe(): Promise<unknown>;

  lobby(): Promise<Api.Lobby>;
  challenge(challenge: Api.NewChallenge): Promise<unknown>;
  accept(id: string): Promise<{ game: string }>;
  /** Withdraws a challenge, or declines it. */
  drop(id: string): Promise<unknown>;

  leaderboard(): Promise<Api.Leaderboard>;
  profile(name: string): Promise<Api.Profile>;
  playedGames(name: string, before: number): Promise<Api.PlayedGames>;
  block(name: string, blocked: boolean): Promise<unknown>;
  report(name: string, report: Api.NewReport): Promise<unknown>;
}
