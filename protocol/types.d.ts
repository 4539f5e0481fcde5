// Generated from the server's schemas by `npm run protocol`. Do not edit.

export type Anything =
  | AbortReason
  | AdminAct
  | Allows
  | Analysed
  | AnalysisRequest
  | Ban
  | Block
  | Board
  | Candidate
  | Card
  | Cell
  | ChatLine
  | ChoiceInfo
  | Claim
  | Clock
  | CoachRequest
  | Coaching
  | Created
  | CreatedReport
  | CreatedTournament
  | Credentials
  | CrossResult
  | Daily
  | DailyDeal
  | DailyLeader
  | DailyPuzzle
  | DailyStandings
  | Deal
  | Deals
  | Deletion
  | Embedding
  | Ending
  | EntrantState
  | Entries
  | Entry
  | EntryTime
  | ErrorBody
  | ErrorCode
  | Estimate
  | Event
  | Export
  | ExportedLine
  | ExportedMatch
  | Face
  | Failure
  | Fate
  | FileGame
  | FileGames
  | FilePly
  | FileTag
  | Findings
  | FirstPassword
  | Flaw
  | Format
  | Frames
  | GalleryItem
  | GameFile
  | GameInfo
  | GameLab
  | GameProgress
  | Hint
  | Invitation
  | InvitationCode
  | InvitationId
  | InvitationPage
  | InvitationTerms
  | Join
  | Joined
  | KeptLine
  | KeptLinePage
  | LabTable
  | Language
  | Leader
  | LeaderPage
  | Level
  | ListedName
  | LoggedAct
  | LoggedActPage
  | Mark
  | MatchId
  | MatchInfo
  | MatchInfoPage
  | Member
  | MemberKind
  | MemberPage
  | Message
  | NameList
  | Naming
  | NewGuest
  | NewInvitation
  | NewMatch
  | NewRecoveryCode
  | NewReport
  | NewToken
  | NewTournament
  | Online
  | OnlinePlayer
  | OptionInfo
  | OptionValue
  | Origin
  | Outcome
  | Outlook
  | OutlookAt
  | Pairing
  | PasswordChange
  | PastedList
  | PatienceResult
  | Pattern
  | PersonalBest
  | Piece
  | PlayedAction
  | Player
  | PlayerChange
  | PlayerId
  | PlayerKind
  | PlayerProgress
  | PlayerReport
  | PlayerReportPage
  | Position
  | Positions
  | Preview
  | PreviewRequest
  | Profile
  | PushInfo
  | PushKeys
  | PushSubscription
  | PuzzleAnswer
  | PuzzleInfo
  | PuzzleVerdict
  | PuzzleView
  | RandomSeat
  | Rating
  | RatingHistory
  | RatingPoint
  | Reason
  | Record
  | Recovery
  | RecoveryCode
  | ReportId
  | ResultKind
  | Review
  | ReviewState
  | ReviewedMove
  | ReviewedSeat
  | Round
  | RulesPage
  | Ruling
  | Saying
  | Seat
  | SeatBot
  | SeatChoice
  | SeatEnding
  | SeatRange
  | Seek
  | Session
  | Shown
  | SignIn
  | Silence
  | Site
  | SiteChange
  | Sitter
  | Spot
  | Standing
  | StandingPage
  | Status
  | Step
  | Story
  | Strength
  | Switch
  | Tally
  | Tip
  | TokenId
  | TokenInfo
  | ToldEntry
  | TournamentId
  | TournamentInfo
  | TournamentInfoPage
  | TournamentTable
  | TournamentTablePage
  | VariantInfo
  | Verdict
  | Verification
  | View
  | Visibility
  | Alert
  | AlertKind
  | Announcement
  | AnnouncementKind
  | ClientMessage
  | Clocks
  | Diff
  | Following
  | Gift
  | MatchState
  | NoticeKind
  | Offer
  | OfferKind
  | Presence
  | ServerMessage
  | SocketSeek
  | Spectating
  | TournamentChat
  | TournamentView;
/**
 * Why a match has no result.
 */
export type AbortReason = "cancelled" | "early" | "expired" | "rules_changed" | "damaged" | "operator";
/**
 * What an admin did. Later releases may add more.
 *
 * - `appoint`: Made the player an admin.
 * - `dismiss`: Made the admin an ordinary player.
 * - `ban`: Banned the player.
 * - `unban`: Lifted the ban.
 * - `reset_password`: Gave the account a new password.
 * - `close_match`: Ended the match with no result.
 * - `rename`: Renamed the player. The detail is the old name.
 * - `silence`: Kept the player out of chat. The detail is for how many milliseconds.
 * - `unsilence`: Let them back into chat.
 * - `delete_line`: Deleted a line of the player's, which is the detail.
 * - `speak`: Said the detail to the players of a match in play, with no seat there.
 * - `direct_tournament`: Acted for the organiser of a tournament, whose name is the detail.
 * - `post_notice`: Posted the detail as the notice, or with none took the notice down.
 * - `change_site`: Changed the settings that the detail names.
 * - `invite`: Made an invitation. The detail has its uses and its label.
 * - `revoke_invitation`: Withdrew an invitation, whose label is the detail.
 * - `enrol`: Made the player's account.
 * - `claim`: Became the first admin, by the link that the server printed.
 * - `close_report`: Closed a report about the player.
 * - `bar_address`: Barred newcomers from the address of a player whom they banned. The detail is for how many milliseconds.
 */
export type AdminAct =
  | "appoint"
  | "dismiss"
  | "ban"
  | "unban"
  | "reset_password"
  | "close_match"
  | "rename"
  | "silence"
  | "unsilence"
  | "delete_line"
  | "speak"
  | "direct_tournament"
  | "post_notice"
  | "change_site"
  | "invite"
  | "revoke_invitation"
  | "enrol"
  | "claim"
  | "close_report"
  | "bar_address";
/**
 * An option's value. On the wire, `true` and `"true"` mean the same, as do `8` and `"8"`.
 */
export type OptionValue = boolean | number | string;
/**
 * A place at the table, counted from 0.
 */
export type Seat = number;
/**
 * A card as printed (5R, 50R), a piece's capital letter, or a token's number.
 */
export type Face = string;
/**
 * A part that a card plays.
 */
export type Mark = "target" | "base" | "king" | "home" | "frozen";
/**
 * A cell of the chessboard, a1 to h8.
 */
export type Cell = string;
/**
 * One thing that happened. It names no face, and tells nothing of one that the viewer cannot see.
 */
export type Event =
  | {
      by?: Strength;
      cell: Cell;
      kind: "beat";
    }
  | {
      cell: Cell;
      kind: "repelled";
    }
  | {
      cells: Cell[];
      kind: "combination";
      pattern: Pattern;
    }
  | {
      cells: Cell[];
      kind: "taken";
    }
  | {
      cells: Cell[];
      kind: "isolated";
    }
  | {
      cell?: Cell;
      kind: "stranded";
    }
  | {
      cell: Cell;
      kind: "crowned";
    }
  | {
      cell: Cell;
      kind: "scored";
      points: number;
      seat: Seat;
    }
  | {
      kind: "skipped";
      seat: Seat;
    }
  | {
      kind: "roll_off";
      seat: Seat;
      value: number;
    }
  | {
      kind: "rolled";
      seat: Seat;
      value: number;
    }
  | {
      from: Spot;
      kind: "ladder";
      to: Spot;
    }
  | {
      from: Spot;
      kind: "snake";
      to: Spot;
    }
  | {
      from: Spot;
      kind: "sent_back";
      seat: Seat;
    };
/**
 * Why one card beat another.
 */
export type Strength = "trump" | "rank" | "equal";
/**
 * What the cards of a combination have in common.
 */
export type Pattern = "rank" | "suit" | "run" | "line";
/**
 * A place on the board: e4; 0 to 100 in Snakes and Ladders; yard0, ring0, column0-1 or home0 in Ludo.
 */
export type Spot = string;
/**
 * Why a match ended.
 */
export type Reason =
  | "resignation"
  | "flag"
  | "abandonment"
  | "agreement"
  | "checkmate"
  | "stalemate"
  | "repetition"
  | "fifty_moves"
  | "insufficient_material"
  | "king_taken"
  | "blocked"
  | "no_moves"
  | "wiped_out"
  | "no_combinations"
  | "stocks_out"
  | "target_taken"
  | "goal_reached"
  | "crossed"
  | "kings"
  | "no_sentinels"
  | "all_face_down"
  | "all_opened"
  | "all_tops"
  | "solved"
  | "quiet_limit"
  | "turn_limit";
/**
 * A card as printed: a rank, 1 to 8 or 10 to 80, and a suit, R, Y, G or B.
 */
export type Card = string;
/**
 * A match's public id. Whoever knows it can watch the match.
 */
export type MatchId = string;
/**
 * A player's public id.
 */
export type PlayerId = string;
/**
 * What sort of player it is.
 */
export type PlayerKind = "guest" | "account" | "program" | "deleted";
/**
 * What a game is played on.
 *
 * - `cards`: Cards on a chessboard whose cells have suits.
 * - `chess`: Chess pieces on a chessboard.
 * - `diamond`: Chess pieces on a chessboard turned by 45 degrees.
 * - `draughts`: Men and kings on a chessboard.
 * - `snakes`: The 10 × 10 board of Snakes and Ladders.
 * - `ludo`: The Ludo cross.
 */
export type Board = "cards" | "chess" | "diamond" | "draughts" | "snakes" | "ludo";
/**
 * A time control.
 */
export type Clock =
  | {
      increment_ms?: number;
      initial_ms: number;
    }
  | {
      days: number;
    };
/**
 * Names a player's report to the admins.
 */
export type ReportId = string;
/**
 * A tournament's public id. Whoever knows it can follow the tournament, and enter it.
 */
export type TournamentId = string;
/**
 * How a table's points came about.
 */
export type ResultKind = "played" | "pending" | "forfeit" | "ruled" | "void" | "bye";
/**
 * Where a tournament's deals come from.
 */
export type Deals = "own" | "duplicate";
/**
 * What a result is for one player.
 */
export type Fate = "lost" | "won" | "drew" | "replaced";
/**
 * Whether an entrant is being paired.
 */
export type EntrantState = "playing" | "paused" | "withdrawn" | "removed";
/**
 * The kind of a refusal. Later releases may add more.
 */
export type ErrorCode =
  | "bad_message"
  | "bad_request"
  | "unknown_game"
  | "bad_option"
  | "bad_token"
  | "bad_credentials"
  | "forbidden"
  | "not_seated"
  | "not_found"
  | "method_not_allowed"
  | "stale_seq"
  | "not_your_turn"
  | "illegal_action"
  | "table_full"
  | "not_now"
  | "name_taken"
  | "key_reused"
  | "too_large"
  | "rate_limited"
  | "too_many"
  | "internal"
  | "unavailable";
/**
 * How well a bot plays.
 */
export type Level = "random" | "easy" | "medium" | "hard";
/**
 * The stage that a match or a tournament is at.
 */
export type Status = "waiting" | "playing" | "finished" | "aborted";
/**
 * Who can find a table.
 */
export type Visibility = "public" | "link";
/**
 * A step of the ladder of bots. `easy` is 2, `medium` is 6 and `hard` is 8.
 */
export type Step = number;
/**
 * A language that players can read.
 *
 * - `en`: English.
 * - `ru`: Russian.
 */
export type Language = "en" | "ru";
/**
 * Names a token, so that it can be revoked. It is not the token.
 */
export type TokenId = string;
/**
 * What a player should be warned of. Each is said only if the whole interval bears it out.
 *
 * - `first_seat_wins`: The first seat scores over a fifth more than its due.
 * - `first_seat_loses`: It scores over a fifth less.
 * - `drawish`: Over three matches in ten are drawn.
 */
export type Flaw = "first_seat_wins" | "first_seat_loses" | "drawish";
/**
 * How a tournament pairs its players.
 */
export type Format = "swiss" | "round_robin" | "arena";
/**
 * One option of a game.
 */
export type OptionInfo = {
  /**
   * Its value in the game as first described. Another option can change the default.
   */
  default: OptionValue;
  key: string;
  title: Message;
} & OptionInfo1;
export type OptionInfo1 =
  | {
      about: Message;
      type: "flag";
    }
  | {
      about: Message;
      max: number;
      min: number;
      type: "number";
    }
  | {
      type: "choice";
      values: ChoiceInfo[];
    }
  | {
      about: Message;
      type: "text";
    };
/**
 * What the solver knows of a patience as it stands. It looks at the hidden faces.
 *
 * - `unknown`: It found neither a solution nor a proof in the time that it had.
 */
export type Outlook = "solvable" | "unsolvable" | "unknown";
/**
 * Names an invitation, so that it can be withdrawn. It is not its code.
 */
export type InvitationId = string;
/**
 * Where a match came from.
 */
export type Origin = "table" | "pairing" | "tournament" | "daily";
/**
 * Some of the players.
 */
export type MemberKind = "accounts" | "admins" | "banned" | "silenced";
/**
 * A seat's number, or `"random"`.
 */
export type SeatChoice = Seat | RandomSeat;
/**
 * The word `"random"`.
 */
export type RandomSeat = "random";
/**
 * Whether a record agrees with its seed and the rules.
 *
 * - `verified`: Everything agrees.
 * - `older_rules`: The seed and the deal agree, and the play was not checked. Only the first release says so, of
 * older rules than its own.
 * - `failed`: Something disagrees.
 */
export type Verdict = "verified" | "older_rules" | "failed";
/**
 * What an alert is about. Later releases may add more.
 */
export type AlertKind = "started" | "declined" | "removed" | "unpaired" | "search_ended" | "round" | "paused" | "site";
/**
 * What an announcement is about.
 */
export type AnnouncementKind = "declined" | "withdrawn" | "hint" | "time_given";
/**
 * What can be offered.
 */
export type OfferKind = "draw" | "takeback" | "rematch";
/**
 * A JSON text frame from a client.
 */
export type ClientMessage =
  | {
      token?: string;
      type: "hello";
    }
  | {
      match: MatchId;
      type: "watch";
    }
  | {
      match: MatchId;
      type: "unwatch";
    }
  | {
      action: string;
      match: MatchId;
      /**
       * The last `seq` that the client saw, so that an action sent again never plays twice.
       */
      seq: number;
      type: "act";
    }
  | {
      match: MatchId;
      type: "resign";
    }
  | {
      kind: OfferKind;
      match: MatchId;
      /**
       * If given, the offer is refused as stale unless the match is still at this `seq`.
       */
      seq?: number;
      type: "offer";
    }
  | {
      kind: OfferKind;
      match: MatchId;
      type: "decline";
    }
  | {
      match: MatchId;
      text: string;
      type: "chat";
    }
  | {
      match: MatchId;
      muted?: boolean;
      /**
       * Whose lines; everyone's if missing.
       */
      player?: PlayerId;
      type: "mute";
    }
  | {
      type: "ping";
    }
  | (Gift & {
      type: "give_time";
    })
  | (SocketSeek & {
      type: "seek";
    })
  | {
      type: "unseek";
    }
  | (Following & {
      type: "follow";
    })
  | (Following & {
      type: "unfollow";
    })
  | (Spectating & {
      type: "spectate";
    });
/**
 * What a notice is about.
 */
export type NoticeKind = "paired" | "challenge" | "rematch" | "your_turn";
/**
 * A JSON text frame from the server.
 */
export type ServerMessage =
  | {
      /**
       * Whose token it was.
       */
      player?: Player;
      protocol: number;
      type: "welcome";
    }
  | (MatchState & {
      type: "state";
    })
  | (Diff & {
      type: "diff";
    })
  | {
      code: ErrorCode;
      match?: MatchId;
      /**
       * The cause, in English.
       */
      message: string;
      /**
       * The cause, in Russian.
       */
      message_ru?: string;
      /**
       * The `seq` of the message that was refused.
       */
      seq?: number;
      type: "error";
    }
  | {
      match: MatchId;
      presence: Presence;
      type: "presence";
    }
  | {
      match: MatchId;
      offers: Offer[];
      type: "offers";
    }
  | {
      /**
       * A spectator said it during play, so the players do not see it until the end.
       */
      aside?: boolean;
      at: number;
      from: Player;
      match: MatchId;
      /**
       * The speaker's seat.
       */
      seat?: Seat;
      text: string;
      type: "chat";
    }
  | {
      /**
       * By seat.
       */
      changes: number[];
      match: MatchId;
      type: "rated";
    }
  | {
      kind: NoticeKind;
      match: MatchId;
      type: "notice";
    }
  | {
      type: "pong";
    }
  | (Announcement & {
      type: "announcement";
    })
  | (Alert & {
      type: "alert";
    })
  | (TournamentView & {
      type: "tournament";
    })
  | (TournamentChat & {
      type: "tournament_chat";
    });

/**
 * What a match's terms allow.
 */
export interface Allows {
  /**
   * Calling it off, until everyone has moved.
   */
  abort: boolean;
  /**
   * Asking the coach.
   */
  coach?: boolean;
  /**
   * In a patience, takebacks that undo a card being shown too.
   */
  free_undo?: boolean;
  /**
   * Giving an opponent more time.
   */
  gifts: boolean;
  hints: boolean;
  takebacks: boolean;
}
/**
 * A position with every face shown.
 */
export interface Analysed {
  /**
   * If asked for and the game is not over, up to three, the best first. They use only what the mover knew.
   */
  best?: Candidate[];
  /**
   * Why the game is over, if it is. `{0}` stands for the name of seat 0.
   */
  ending?: Message;
  game: string;
  goal: Message;
  /**
   * The actions of the seat to act.
   */
  legal: string[];
  options: {
    [k: string]: OptionValue;
  };
  /**
   * The `actions` that were asked for.
   */
  played: PlayedAction[];
  seats: number;
  /**
   * The number of a new deal. Send it again to go on with a line.
   */
  seed?: number;
  title: Message;
  view: View;
}
/**
 * An action that a bot has weighed.
 */
export interface Candidate {
  action: string;
  /**
   * The mover's expected score, from 0 to 1. In a patience it only compares actions.
   */
  chance: number;
  notation?: string;
  /**
   * The play that is expected to follow.
   */
  then: string[];
  /**
   * What it does, to follow its name: "takes 6R, and nothing can take it back".
   */
  why: Message;
}
/**
 * Words in both languages. They display in English.
 */
export interface Message {
  /**
   * In English.
   */
  en: string;
  /**
   * In Russian.
   */
  ru: string;
}
/**
 * An action, and who played it.
 */
export interface PlayedAction {
  action: string;
  by: Seat;
  /**
   * SAN, in the chess family.
   */
  notation?: string;
}
/**
 * The table as one viewer sees it now.
 */
export interface View {
  /**
   * The occupied cells, each a stack, top first.
   */
  cells: {
    [k: string]: Piece[];
  };
  /**
   * The cell of a king in check.
   */
  check?: Cell;
  /**
   * The throw that the seat to act has yet to use.
   */
  die?: number;
  /**
   * What the last entry did, in order.
   */
  events?: Event[];
  /**
   * A drawn card, or a piece waiting to be placed.
   */
  hand?: Piece;
  /**
   * How many moves are left in this turn, where a turn has a fixed number of them.
   */
  moves_left?: number;
  /**
   * The cell of the card that the player has opened and is committed to.
   */
  opened?: Cell;
  /**
   * How many more turns without progress would end the match, once that is 20 or fewer.
   */
  quiet_left?: number;
  /**
   * How the match ended.
   */
  result?: Outcome;
  /**
   * The seats that have left a table of several.
   */
  retired?: Seat[];
  /**
   * The score so far by seat, where it depends on no hidden face.
   */
  scores?: number[];
  /**
   * Faces that the last entry showed to this viewer and that are no longer to be seen.
   */
  shown?: Shown[];
  /**
   * How many cards each stock holds.
   */
  stocks?: number[];
  /**
   * The seat to act. The result replaces it at the end.
   */
  turn?: Seat;
}
/**
 * What a viewer sees of one card, piece or token.
 */
export interface Piece {
  /**
   * The deck, 1 or 2, of a card that is nobody's.
   */
  deck?: number;
  /**
   * The card lies face down, although this viewer is told its face.
   */
  down?: boolean;
  /**
   * Missing where the viewer cannot see it.
   */
  face?: Face;
  /**
   * A part that the card plays, which everyone knows.
   */
  mark?: Mark;
  /**
   * Whose it is. Cards that are nobody's have a `deck` instead.
   */
  owner?: Seat;
}
/**
 * A match's result.
 */
export interface Outcome {
  /**
   * At a table of three or more: each seat's place, from 1. Seats that tie share a place.
   */
  places?: number[];
  /**
   * Why the match ended.
   */
  reason: Reason;
  /**
   * By seat, where the game counts anything.
   */
  scores?: number[];
  /**
   * Empty for a draw or an unsolved patience.
   */
  winners: Seat[];
}
/**
 * A face that was shown and is gone.
 */
export interface Shown {
  /**
   * Where it was shown; missing for a card that was drawn and never reached the board.
   */
  cell?: Cell;
  /**
   * The face.
   */
  face: Card;
}
/**
 * A position to look at.
 */
export interface AnalysisRequest {
  /**
   * What is played from there, by whichever seat is to act.
   */
  actions?: string[];
  /**
   * Whether to search it for the best actions.
   */
  evaluate?: boolean;
  /**
   * In place of `match`, the game of a new deal.
   */
  game?: string;
  match?: MatchId;
  options?: {
    [k: string]: OptionValue;
  };
  /**
   * The revision of the rules; by default the newest.
   */
  revision?: number;
  seats?: number;
  /**
   * The number of the deal, as for `igroteka solve`. Without it, one is chosen.
   */
  seed?: number;
  /**
   * How many of the match's entries have been played; by default none.
   */
  seq?: number;
}
/**
 * A ban, or its lifting.
 */
export interface Ban {
  /**
   * For so long, up to 7 days, no new guest or account may come from the player's address. A school may share it.
   */
  bar_address_ms?: number;
  on: boolean;
}
/**
 * A player whom one has blocked.
 */
export interface Block {
  created_at: number;
  player: Player;
}
/**
 * A player, as anyone may know them.
 */
export interface Player {
  id: PlayerId;
  kind: PlayerKind;
  /**
   * Unique only among accounts. Empty for a deleted player, and `Banned player` for a banned one.
   */
  name: string;
}
/**
 * A line of chat.
 */
export interface ChatLine {
  /**
   * A spectator said it during play, so the players do not see it until the end.
   */
  aside?: boolean;
  at: number;
  from: Player;
  /**
   * The speaker's seat.
   */
  seat?: Seat;
  text: string;
}
/**
 * One value of a choice.
 */
export interface ChoiceInfo {
  about: Message;
  title: Message;
  value: string;
}
/**
 * A claim against players who are gone.
 */
export interface Claim {
  /**
   * The one seat to retire; by default, all that are gone.
   */
  seat?: Seat;
}
/**
 * What a player asks their coach.
 */
export interface CoachRequest {
  /**
   * An action that they are about to play.
   */
  action?: string;
}
/**
 * What the coach says at one `seq`.
 */
export interface Coaching {
  seq: number;
  /**
   * Without an `action`, the rules that matter now, the most pressing first.
   */
  tips: Tip[];
  /**
   * If the `action` is a blunder, why, to follow its name.
   */
  warning?: Message;
}
/**
 * One rule, in a sentence or two.
 */
export interface Tip {
  /**
   * Where on the board it applies now.
   */
  cells: string[];
  /**
   * The same whenever this rule comes up, so that it can be told once.
   */
  rule: string;
  /**
   * The rule.
   */
  text: Message;
}
/**
 * A table that was made.
 */
export interface Created {
  id: MatchId;
  /**
   * The SHA-256 of the server's secret seed, in hex.
   */
  seed_hash: string;
}
/**
 * A report that has been taken.
 */
export interface CreatedReport {
  id: ReportId;
}
/**
 * A tournament that was made.
 */
export interface CreatedTournament {
  id: TournamentId;
}
/**
 * An account's name and password.
 */
export interface Credentials {
  /**
   * An invitation's code. A private site needs one, and so does one that takes no new accounts.
   */
  invite?: string;
  name: string;
  password: string;
}
/**
 * What one table, or a bye, gave an entrant.
 */
export interface CrossResult {
  /**
   * With duplicate deals, how far these points are above the mean of the others who held the same cards.
   */
  above_same_cards?: number;
  kind: ResultKind;
  match?: MatchId;
  /**
   * The `line` of each of those.
   */
  opponent_lines: number[];
  opponents: PlayerId[];
  points: number;
  round: number;
  seat?: number;
}
/**
 * What today has, and how the reader has fared. Either part is missing if the site offers no game for it.
 */
export interface Daily {
  /**
   * As `2026-12-26`.
   */
  date: string;
  deal?: DailyDeal;
  ends_at: number;
  puzzle?: DailyPuzzle;
  /**
   * On how many days in a row, up to today or yesterday, the reader has finished the deal or tried the puzzle.
   */
  streak: number;
}
/**
 * A patience that is known to be solvable. Each player has one attempt.
 */
export interface DailyDeal {
  game: string;
  goal: Message;
  /**
   * Some faces are hidden, and the solver knew them.
   */
  has_secrets: boolean;
  /**
   * The reader's attempt, once they have begun it.
   */
  match?: MatchId;
  /**
   * Its result, once it is over.
   */
  result?: PatienceResult;
  standings: DailyStandings;
  title: Message;
}
/**
 * How a patience went. A solved one is best, then a higher score, and then less time.
 */
export interface PatienceResult {
  score: number;
  solved: boolean;
  took_ms: number;
}
/**
 * The first attempts of a day.
 */
export interface DailyStandings {
  /**
   * The best 50 accounts. For the puzzle, those who solved it, the earliest first.
   */
  leaders: DailyLeader[];
  solved: number;
  /**
   * Of all players, with guests.
   */
  tried: number;
}
/**
 * One line of a day's table.
 */
export interface DailyLeader {
  player: Player;
  /**
   * For the deal.
   */
  result?: PatienceResult;
}
/**
 * Today's puzzle. Its `solved` is of the reader's first answer today.
 */
export interface DailyPuzzle {
  game: string;
  /**
   * From 1, the easiest, to 3.
   */
  grade: number;
  number: number;
  /**
   * Whether the reader's first answer was right; missing if they have given none.
   */
  solved?: boolean;
  standings: DailyStandings;
}
/**
 * Every card of a card game as dealt, before any is drawn.
 */
export interface Deal {
  /**
   * As in a view, with every face.
   */
  cells: {
    [k: string]: Piece[];
  };
  /**
   * The faces of each stock, top first.
   */
  stocks: Card[][];
}
/**
 * A deletion of one's own player.
 */
export interface Deletion {
  /**
   * If given, it must be the account's.
   */
  password?: string;
}
/**
 * Where `embed.html` may be framed.
 */
export interface Embedding {
  /**
   * `*` is any.
   */
  origins: string[];
}
/**
 * How a match ended, for each who may read of it. In its sentences, `{0}` stands for the name of seat 0.
 */
export interface Ending {
  /**
   * For a reader with no seat.
   */
  headline: Message;
  reason: Message;
  /**
   * By seat.
   */
  seats: SeatEnding[];
}
/**
 * How a match ended for one seat, in words addressed to its player.
 */
export interface SeatEnding {
  fate: Fate;
  /**
   * Missing where it is the same as for a reader with no seat.
   */
  headline?: Message;
  /**
   * From 1. Seats that tie share a place.
   */
  place: number;
  /**
   * Likewise.
   */
  reason?: Message;
  score?: number;
}
/**
 * The move list.
 */
export interface Entries {
  actions: Entry[];
}
/**
 * A line of the move list.
 */
export interface Entry {
  /**
   * A game's action, or `resign`, `flag`, `abandon`, `takeback` or `agree` (to a draw).
   */
  action: string;
  /**
   * Who acted; for `flag` and `abandon`, the seat that loses by it.
   */
  by: Seat;
  /**
   * From 1.
   */
  seq: number;
}
/**
 * When an entry was made.
 */
export interface EntryTime {
  at: number;
  /**
   * In a timed match, the clocks after it, by seat.
   */
  remaining_ms?: number[];
}
/**
 * The body of every HTTP failure.
 */
export interface ErrorBody {
  error: Failure;
}
/**
 * Why something was refused. Nothing changed, unless the code is `unavailable`.
 */
export interface Failure {
  code: ErrorCode;
  /**
   * Where `message` names options as a program writes them, the same in the words of a form.
   */
  for_players?: Message;
  /**
   * The cause, in English.
   */
  message: string;
  /**
   * The cause, in Russian.
   */
  message_ru?: string;
}
/**
 * A figure, and where the true one lies 19 times in 20. All three are rounded to hundredths.
 */
export interface Estimate {
  /**
   * Its upper end.
   */
  high: number;
  /**
   * The interval's lower end.
   */
  low: number;
  /**
   * What was measured.
   */
  mean: number;
}
/**
 * All that the server keeps about a player, less password and token hashes.
 */
export interface Export {
  blocks?: Block[];
  /**
   * What the player has said that is still kept.
   */
  chat: ExportedLine[];
  created_at: number;
  matches: ExportedMatch[];
  player: Player;
  progress?: PlayerProgress;
  /**
   * The browsers that take their pushes.
   */
  push: PushSubscription[];
  /**
   * Their first answers to puzzles.
   */
  puzzles?: PuzzleInfo[];
  /**
   * Their lines that are kept with anyone's reports.
   */
  quoted_chat?: ChatLine[];
  ratings: Rating[];
  recovery_code?: RecoveryCode;
  /**
   * Those that they have made, and those about them.
   */
  reports?: PlayerReport[];
  tokens: TokenInfo[];
  /**
   * Those that they have entered or organised.
   */
  tournaments: TournamentId[];
}
/**
 * A line of chat, with its table or its tournament.
 */
export interface ExportedLine {
  /**
   * A spectator said it during play, so the players do not see it until the end.
   */
  aside?: boolean;
  at: number;
  from: Player;
  match?: MatchId;
  /**
   * The speaker's seat.
   */
  seat?: Seat;
  text: string;
  tournament?: TournamentId;
}
/**
 * A match of an export, with its move list.
 */
export interface ExportedMatch {
  /**
   * Why it was aborted.
   */
  aborted?: AbortReason;
  actions: Entry[];
  clock?: Clock;
  created_at: number;
  ended_at?: number;
  game: string;
  /**
   * Who made the table. A pairing or a rematch has no host.
   */
  host?: PlayerId;
  id: MatchId;
  /**
   * The server was told which seed to use, so its deals can be foreseen.
   */
  insecure?: boolean;
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  /**
   * By seat; null for a free one.
   */
  players: (Sitter | null)[];
  rated: boolean;
  /**
   * The table that its players agreed to play next. Only they are told of it.
   */
  rematch?: MatchId;
  result?: Outcome;
  /**
   * The revision of the game's rules that it is played under.
   */
  revision: number;
  seats: number;
  /**
   * The SHA-256 of the server's secret seed, in hex.
   */
  seed_hash: string;
  /**
   * How many entries it has.
   */
  seq: number;
  status: Status;
  /**
   * The seat to act.
   */
  turn?: Seat;
  visibility: Visibility;
}
/**
 * Who has a seat: a player, a bot, or a bot standing in for a player.
 */
export interface Sitter {
  bot?: Level;
  player?: Player;
  /**
   * At a rated table, the player's rating when they sat down.
   */
  rating?: number;
  /**
   * What the result did to it.
   */
  rating_change?: number;
  /**
   * The seat is kept for the player, who has yet to join.
   */
  reserved?: boolean;
}
/**
 * A player's progress. Guests have it too.
 */
export interface PlayerProgress {
  /**
   * Their best result in each form of patience, of those with no hint, undo or deal seen before.
   */
  bests: PersonalBest[];
  /**
   * The games that they have finished against a bot or alone, or tried a puzzle of, the latest first.
   */
  games: GameProgress[];
}
/**
 * A player's best result in one form of patience.
 */
export interface PersonalBest {
  game: string;
  match: MatchId;
  options: {
    [k: string]: OptionValue;
  };
  score: number;
  solved: boolean;
  title: Message;
  took_ms: number;
}
/**
 * A player's progress in one game.
 */
export interface GameProgress {
  /**
   * The highest step of the ladder that they have beaten at a table of two: from the usual start, with no
   * hint, coach or takeback, and with the bot at its full depth throughout.
   */
  beaten?: Step;
  game: string;
  /**
   * How many matches they have finished against a bot or alone.
   */
  played: number;
  /**
   * How many puzzles they have solved at the first try.
   */
  puzzles: number;
}
/**
 * Where a browser takes pushes, as its `PushSubscription.toJSON()` gives it.
 */
export interface PushSubscription {
  /**
   * An address at one of the push services on the server's list.
   */
  endpoint: string;
  keys: PushKeys;
  /**
   * What the pushes are worded in.
   */
  language?: Language;
}
/**
 * What a push is encrypted to, in base64url.
 */
export interface PushKeys {
  /**
   * 16 bytes.
   */
  auth: string;
  /**
   * A public key on the curve P-256.
   */
  p256dh: string;
}
/**
 * A puzzle, in a list.
 */
export interface PuzzleInfo {
  game: string;
  /**
   * From 1, the easiest, to 3.
   */
  grade: number;
  number: number;
  /**
   * Whether the reader's first answer was right; missing if they have given none.
   */
  solved?: boolean;
}
/**
 * A Glicko-2 rating in one game.
 */
export interface Rating {
  deviation: number;
  game: string;
  /**
   * How many rated matches it rests on.
   */
  matches: number;
  /**
   * The deviation is still above 110.
   */
  provisional: boolean;
  rating: number;
}
/**
 * An account's recovery code. It has no members if there is none.
 */
export interface RecoveryCode {
  /**
   * Only when it has just been made.
   */
  code?: string;
  created_at?: number;
}
/**
 * A report. An export leaves out what is another player's.
 */
export interface PlayerReport {
  /**
   * The `at` of the line that is reported. A report of a name has none.
   */
  at?: number;
  banned?: boolean;
  by?: Player;
  closed_at?: number;
  created_at: number;
  id: ReportId;
  /**
   * That line among those around it, oldest first.
   */
  lines: ChatLine[];
  match?: MatchId;
  /**
   * The player's name when it was reported.
   */
  name: string;
  note: string;
  player: Player;
  tournament?: TournamentId;
  /**
   * The reader is playing that match or its deal, and gets the lines afterwards.
   */
  withheld?: boolean;
}
/**
 * One of a player's tokens.
 */
export interface TokenInfo {
  created_at: number;
  /**
   * It is the token that asked.
   */
  current?: boolean;
  /**
   * When it lapses unless it is used before then. A program's long-lived token has none.
   */
  expires_at?: number;
  id: TokenId;
  label?: string;
}
/**
 * One game of a file.
 */
export interface FileGame {
  /**
   * Missing if it cannot be played here.
   */
  game?: string;
  options: {
    [k: string]: OptionValue;
  };
  /**
   * Its moves and variations. Of those that follow one ply, the first is the main line.
   */
  plies: FilePly[];
  /**
   * Why it could not be read to its end. The plies before that are kept.
   */
  problem?: Message;
  tags: FileTag[];
}
/**
 * One move of a file's game.
 */
export interface FilePly {
  action: string;
  /**
   * The index of the ply that it follows; missing at the start.
   */
  after?: number;
  /**
   * The time that its player had left.
   */
  clock_ms?: number;
  comment?: string;
  notation?: string;
}
/**
 * A tag, such as `White`.
 */
export interface FileTag {
  name: string;
  value: string;
}
/**
 * The games of a file.
 */
export interface FileGames {
  games: FileGame[];
  /**
   * How many more it has than can be given.
   */
  left_out: number;
}
/**
 * How a game went between bots. What needs a rival is missing for a patience.
 */
export interface Findings {
  /**
   * The options that are not at their defaults, as in `goal=cross giveaway=true`.
   */
  changes: string;
  /**
   * How many ways there were to play a turn.
   */
  choices: Estimate;
  /**
   * How much of the result the deal and the dice decide, from 0 to 1: how alike two matches on one seed end.
   * Missing where all matches start alike and have no dice.
   */
  deal?: Estimate;
  /**
   * How many deals were played.
   */
  deals: number;
  /**
   * The share of a bot that did four times the work of the others.
   */
  deeper?: Estimate;
  /**
   * The share of matches that had no winner.
   */
  draws?: Estimate;
  /**
   * The first seat's share of the first places. In a patience, how often a quick bot solved it.
   */
  first_seat: Estimate;
  /**
   * The game's id.
   */
  game: string;
  /**
   * How often in a match the first seat went from behind to ahead, or back.
   */
  lead_changes?: Estimate;
  /**
   * The revision of its rules.
   */
  revision: number;
  /**
   * How many seats the table had.
   */
  seats: number;
  /**
   * In a patience, the share of deals that [`Solver::QUICK`](crate::Solver::QUICK) solved.
   */
  solvable?: Estimate;
  /**
   * How many turns a match had, of all seats. In a patience, the solver's solutions are counted if it found any.
   */
  turns: Estimate;
}
/**
 * A password that the server has made up. It is shown only this once.
 */
export interface FirstPassword {
  password: string;
  player: Player;
}
/**
 * Each viewer's views: the view at `seq` 0, then one merge patch for each entry.
 */
export interface Frames {
  /**
   * With every face.
   */
  all: unknown[];
  /**
   * As each seat saw it. Missing where every seat saw what the spectators did.
   */
  seats?: unknown[][];
  /**
   * As the spectators saw it. Missing where it equals `all`.
   */
  spectators?: unknown[];
}
/**
 * A game with a picture of it.
 */
export interface GalleryItem {
  board: Board;
  /**
   * How much there is to decide in a match, from 1 to 3.
   */
  difficulty?: number;
  /**
   * Whether any face is hidden, with the default options.
   */
  hidden: boolean;
  id: string;
  /**
   * How much luck counts, from 0 for none to 3.
   */
  luck?: number;
  /**
   * About how many minutes people take over it.
   */
  minutes: number;
  /**
   * How many puzzles it has.
   */
  puzzles?: number;
  /**
   * The fewest and most seats over all its variants.
   */
  seats: SeatRange;
  /**
   * One line on what it is.
   */
  summary: Message;
  title: Message;
  /**
   * What a spectator sees of a sample match, some turns in.
   */
  view: View;
}
/**
 * From `min` to `max` seats.
 */
export interface SeatRange {
  max: number;
  min: number;
}
/**
 * A PGN or PDN file.
 */
export interface GameFile {
  text: string;
}
/**
 * A game, with all that a table of it can be asked for.
 */
export interface GameInfo {
  board: Board;
  /**
   * The seats that the default options allow.
   */
  default_seats: SeatRange;
  /**
   * Whether any face is hidden, with the default options.
   */
  hidden: boolean;
  id: string;
  /**
   * About how many minutes people take over it.
   */
  minutes: number;
  options: OptionInfo[];
  /**
   * The revision of its rules.
   */
  revision: number;
  /**
   * The fewest and most seats over all its variants.
   */
  seats: SeatRange;
  /**
   * One line on what it is.
   */
  summary: Message;
  title: Message;
  variants: VariantInfo[];
}
/**
 * A set of options with a name.
 */
export interface VariantInfo {
  name: Message;
  options: {
    [k: string]: OptionValue;
  };
  seats: SeatRange;
}
/**
 * What bots have measured of a game.
 */
export interface GameLab {
  /**
   * The game as first described, and then each variant that has been measured.
   */
  tables: LabTable[];
}
/**
 * One variant's figures.
 */
export interface LabTable {
  findings: Findings;
  flaws: Flaw[];
  /**
   * About how long people take.
   */
  minutes: number;
  /**
   * It is the game's best between two: even, decisive, and won by thought.
   */
  recommended: boolean;
  /**
   * Its index among the game's `variants`; missing for the game as first described.
   */
  variant?: number;
}
/**
 * What a bot would do in the asker's place.
 */
export interface Hint {
  action: string;
  notation?: string;
  /**
   * In a patience. If it is `solvable`, the action is the next of a solution.
   */
  outlook?: Outlook;
  /**
   * The `seq` that it is for.
   */
  seq: number;
  /**
   * What the action does, to follow its name.
   */
  why?: Message;
}
/**
 * An invitation, as admins see it.
 */
export interface Invitation {
  /**
   * Shown only when it is made. The link is `#/join/CODE` after the site's address.
   */
  code?: string;
  expires_at: number;
  id: InvitationId;
  label: string;
  used: number;
  uses: number;
}
/**
 * An invitation, as its holder shows it.
 */
export interface InvitationCode {
  invite: string;
}
/**
 * One page of a list.
 */
export interface InvitationPage {
  items: Invitation[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * What an invitation is good for.
 */
export interface InvitationTerms {
  /**
   * It is the link that the server printed, and makes the site's first admin.
   */
  admin: boolean;
  expires_at: number;
}
/**
 * A request for a seat.
 */
export interface Join {
  /**
   * Any text. It goes into the seed, so that the server alone cannot choose the deal.
   */
  entropy?: string;
  /**
   * The seat wanted; by default the first that is free.
   */
  seat?: Seat;
}
/**
 * The seat that a player has.
 */
export interface Joined {
  seat: Seat;
}
/**
 * A line of chat, with its table or its tournament.
 */
export interface KeptLine {
  at: number;
  from: Player;
  match?: MatchId;
  text: string;
  tournament?: TournamentId;
}
/**
 * One page of a list.
 */
export interface KeptLinePage {
  items: KeptLine[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * A line of a leaderboard.
 */
export interface Leader {
  deviation: number;
  draws: number;
  game: string;
  losses: number;
  /**
   * How many rated matches it rests on.
   */
  matches: number;
  player: Player;
  /**
   * The deviation is still above 110.
   */
  provisional: boolean;
  rating: number;
  wins: number;
}
/**
 * One page of a list.
 */
export interface LeaderPage {
  items: Leader[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * What a line of a list gave.
 */
export interface ListedName {
  /**
   * From 1.
   */
  line: number;
  /**
   * Why no account can have this name.
   */
  problem?: Failure;
  text: string;
}
/**
 * A line of the admins' log.
 */
export interface LoggedAct {
  act: AdminAct;
  at: number;
  /**
   * Who did it. The command line has no player.
   */
  by?: Player;
  /**
   * What the act says it is, or empty. It is erased with its player.
   */
  detail: string;
  match?: MatchId;
  /**
   * To whom.
   */
  player?: Player;
}
/**
 * One page of a list.
 */
export interface LoggedActPage {
  items: LoggedAct[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * All that anyone may know of a match, apart from its position.
 */
export interface MatchInfo {
  /**
   * Why it was aborted.
   */
  aborted?: AbortReason;
  /**
   * In an aborted match, the seat that declined or aborted it. Where it `expired` in play, the seat that
   * ran out of time or was gone before everyone had moved.
   */
  aborted_by?: Seat;
  allows: Allows;
  /**
   * It began from a position that its maker chose, and so many of its entries were played before that.
   */
  begun_at?: number;
  clock?: Clock;
  created_at: number;
  ended_at?: number;
  /**
   * With a `result`.
   */
  ending?: Ending;
  /**
   * In the second leg, the first.
   */
  first_leg?: MatchId;
  game: string;
  /**
   * What the players are to achieve under the options in force.
   */
  goal?: Message;
  /**
   * How many hints each seat has had, once any has.
   */
  hints_used?: number[];
  /**
   * Who made the table. A pairing or a rematch has no host.
   */
  host?: PlayerId;
  id: MatchId;
  /**
   * The server was told which seed to use, so its deals can be foreseen.
   */
  insecure?: boolean;
  /**
   * While a tournament's table waits, when those who have not joined it forfeit.
   */
  join_by?: number;
  /**
   * In a friendly match of two legs, 1 or 2. The second is the first's `rematch`.
   */
  leg?: number;
  /**
   * With time odds, each seat's time at the start, in place of the clock's `initial_ms`.
   */
  odds_ms?: number[];
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  origin: Origin;
  /**
   * By seat; null for a free one.
   */
  players: (Sitter | null)[];
  rated: boolean;
  /**
   * The table that its players agreed to play next. Only they are told of it.
   */
  rematch?: MatchId;
  result?: Outcome;
  /**
   * The revision of the game's rules that it is played under.
   */
  revision: number;
  /**
   * In a tournament that has rounds, which this is in.
   */
  round?: number;
  /**
   * Another table with this deal has not ended, so there is no record yet. If the deal has secrets, only
   * this table's players get its view, its moves and its chat.
   */
  sealed?: boolean;
  seats: number;
  /**
   * The SHA-256 of the server's secret seed, in hex.
   */
  seed_hash: string;
  /**
   * How many entries it has.
   */
  seq: number;
  /**
   * The server chose the deal, for this table and others. The players' entropy had no say in it.
   */
  shared_deal?: boolean;
  /**
   * The server chose a deal that its solver could solve.
   */
  solvable?: boolean;
  status: Status;
  /**
   * Each seat's bot's step, if any of them is a step with no name. That seat's `bot` is the nearest name.
   */
  steps?: (Step | null)[];
  /**
   * How many takebacks there have been. Over HTTP it may lag until the match is over.
   */
  takebacks_used?: number;
  /**
   * The game's name with its variant's. Missing, like the goal, if this release does not know the rules.
   */
  title?: Message;
  tournament?: TournamentId;
  /**
   * The seat to act.
   */
  turn?: Seat;
  visibility: Visibility;
}
/**
 * One page of a list.
 */
export interface MatchInfoPage {
  items: MatchInfo[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * A player, as admins see them.
 */
export interface Member {
  admin: boolean;
  banned: boolean;
  created_at: number;
  player: Player;
  /**
   * Until then, they may write in no chat.
   */
  silenced_until?: number;
}
/**
 * One page of a list.
 */
export interface MemberPage {
  items: Member[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * How a list of people was read.
 */
export interface NameList {
  /**
   * Those that make a name.
   */
  columns: number[];
  /**
   * The lines that gave no name, such as a title or a total.
   */
  left_out: ListedName[];
  names: ListedName[];
  /**
   * Each column's heading, or else its first entry.
   */
  titles: string[];
}
/**
 * A name for a player.
 */
export interface Naming {
  name: string;
}
/**
 * A guest to make.
 */
export interface NewGuest {
  name: string;
}
/**
 * An invitation to make.
 */
export interface NewInvitation {
  /**
   * Whom it is for. Only admins see it.
   */
  label?: string;
  /**
   * How long it lasts; a week by default, and at most a year.
   */
  life_ms?: number;
  /**
   * How many accounts it makes; 1 by default.
   */
  uses?: number;
}
/**
 * A table to make.
 */
export interface NewMatch {
  /**
   * Bots to seat, in the last free seats.
   */
  bots?: Level[];
  /**
   * Whom to reserve a seat for: an account's name, or any player's id. They get a `challenge` notice.
   */
  challenge?: string;
  /**
   * Without one the match is untimed.
   */
  clock?: Clock;
  /**
   * Against bots, allow asking the coach. The result then counts as helped.
   */
  coach?: boolean;
  /**
   * Play on from this position, against bots or alone. It gives the options and the seats.
   */
  from?: Position;
  /**
   * The game's id.
   */
  game: string;
  /**
   * With false, nobody may have hints. A rated table never has them.
   */
  hints?: boolean;
  /**
   * With 2, a second match follows on the same deal with the seats swapped. The options must leave no
   * hidden face, stock or die.
   */
  legs?: number;
  /**
   * Time odds at a casual table of two: each seat's time at the start, in place of the clock's
   * `initial_ms`. With `"seat": "random"`, the first is the creator's.
   */
  odds_ms?: number[];
  /**
   * `true` and `"true"` mean the same, as do `8` and `"8"`.
   */
  options?: {
    [k: string]: OptionValue;
  };
  /**
   * With `"sit": false`, the names of accounts to keep seats for, by seat. Each gets a `challenge` notice.
   */
  players?: (string | null)[];
  /**
   * A rated table takes only accounts, and no bots or start position.
   */
  rated?: boolean;
  /**
   * The creator's seat; 0 by default. With `sit: false` it is reserved for them until they join.
   */
  seat?: SeatChoice;
  /**
   * By default the least that the options allow.
   */
  seats?: number;
  /**
   * With false, the creator has no seat until they join.
   */
  sit?: boolean;
  /**
   * In a patience, have the server choose a deal that its solver can solve.
   */
  solvable?: boolean;
  /**
   * Bots by their steps on the ladder. If there are any, they take the place of `bots`.
   */
  steps?: Step[];
  visibility?: Visibility;
}
/**
 * A position: one of a match that is over, or a new deal, and then some actions.
 */
export interface Position {
  /**
   * What is played from there, by whichever seat is to act.
   */
  actions?: string[];
  /**
   * In place of `match`, the game of a new deal.
   */
  game?: string;
  match?: MatchId;
  options?: {
    [k: string]: OptionValue;
  };
  /**
   * The revision of the rules; by default the newest.
   */
  revision?: number;
  seats?: number;
  /**
   * The number of the deal, as for `igroteka solve`. Without it, one is chosen.
   */
  seed?: number;
  /**
   * How many of the match's entries have been played; by default none.
   */
  seq?: number;
}
/**
 * A wish for a new recovery code, in place of any other.
 */
export interface NewRecoveryCode {
  password: string;
}
/**
 * A report of a player's name or, with `at` and a `match` or a `tournament`, of a line that they said.
 */
export interface NewReport {
  /**
   * The line's own `at`.
   */
  at?: number;
  match?: MatchId;
  /**
   * What the admins should know.
   */
  note?: string;
  player: PlayerId;
  tournament?: TournamentId;
}
/**
 * A token that never expires, for a program's account.
 */
export interface NewToken {
  /**
   * What it is for.
   */
  label: string;
}
/**
 * A tournament to make. Only an account can.
 */
export interface NewTournament {
  /**
   * It must have one.
   */
  clock:
    | {
        increment_ms?: number;
        initial_ms: number;
      }
    | {
        days: number;
      };
  deals?: Deals;
  /**
   * In a round robin, everyone meets twice.
   */
  double?: boolean;
  /**
   * How long an arena lasts; 45 minutes by default.
   */
  duration_ms?: number;
  format: Format;
  game: string;
  /**
   * With 2, a pairing is two matches on one deal with the seats swapped, each for half of its point.
   * The options must leave no hidden face, stock or die.
   */
  legs?: number;
  name: string;
  /**
   * How long a table waits for its players: by default a minute, or with a clock in days, one turn.
   */
  no_show_ms?: number;
  options?: {
    [k: string]: OptionValue;
  };
  /**
   * The rest between rounds, 20 seconds by default; in an arena, between a player's matches, 5 by default.
   */
  pause_ms?: number;
  /**
   * A rated one takes only accounts, and no bots.
   */
  rated?: boolean;
  /**
   * By default, enough for a Swiss to find a winner, and all of a round robin. An arena has none.
   */
  rounds?: number;
  /**
   * At each table; by default the least that the options allow. With one, it is a race at a patience.
   */
  seats?: number;
  /**
   * Without it, the organiser starts it.
   */
  starts_at?: number;
  visibility?: Visibility;
}
/**
 * A page of those who are online: accounts, then programs, then guests, each by name.
 */
export interface Online {
  items: OnlinePlayer[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
  /**
   * On all the pages.
   */
  total: number;
}
/**
 * A player who has a socket open.
 */
export interface OnlinePlayer {
  /**
   * A public match that they are playing now.
   */
  match?: MatchId;
  player: Player;
}
/**
 * A patience's outlook at one `seq`.
 */
export interface OutlookAt {
  outlook: Outlook;
  seq: number;
}
/**
 * How a wish for an opponent stands.
 */
export interface Pairing {
  /**
   * Once paired, the table to join. Until then, missing.
   */
  match?: MatchId;
}
/**
 * A change of password. It revokes every other token.
 */
export interface PasswordChange {
  old_password: string;
  password: string;
}
/**
 * A list of people: one to a line, or rows with tabs, semicolons or commas between their cells.
 */
export interface PastedList {
  /**
   * The columns that make a name, from 0. By default, those that are headed as names or look like them.
   */
  columns?: number[];
  text: string;
}
/**
 * Changes to one's own player.
 */
export interface PlayerChange {
  /**
   * A guest's new name.
   */
  name?: string;
  /**
   * True marks an account as a program's, for good.
   */
  program?: boolean;
}
/**
 * One page of a list.
 */
export interface PlayerReportPage {
  items: PlayerReport[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * The positions of a match so far, as one reader may know them now.
 */
export interface Positions {
  /**
   * The `seq` of each that lacks a face which the reader saw then, as it may have been hidden again since.
   */
  concealed: number[];
  /**
   * By `seq`: the first view, and then a patch for each entry. Empty until there is an entry.
   */
  frames: unknown[];
}
/**
 * A sample start.
 */
export interface Preview {
  /**
   * What bots have found wrong with this variant, for as few seats as it takes.
   */
  flaws?: Flaw[];
  goal: Message;
  /**
   * Whether a face is hidden, or a stock or a die is to come.
   */
  has_secrets?: boolean;
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  /**
   * The seats that these options allow.
   */
  seats: SeatRange;
  /**
   * Whether this is a patience whose solvable deals are quickly found.
   */
  solvable?: boolean;
  /**
   * As a match with these options has them.
   */
  title: Message;
  /**
   * Whether these options and seats allow two legs on one deal.
   */
  two_legs: boolean;
  /**
   * What a spectator would see.
   */
  view: View;
}
/**
 * Options to check, and to show a start of.
 */
export interface PreviewRequest {
  options?: {
    [k: string]: OptionValue;
  };
  seats?: number;
}
/**
 * A player's public page.
 */
export interface Profile {
  created_at: number;
  player: Player;
  ratings: Rating[];
}
/**
 * Whether this server sends pushes.
 */
export interface PushInfo {
  /**
   * If it does, the `applicationServerKey` to subscribe with, in base64url.
   */
  key?: string;
}
/**
 * An answer to a puzzle.
 */
export interface PuzzleAnswer {
  /**
   * Leave it out to give up.
   */
  action?: string;
}
/**
 * How an answer went.
 */
export interface PuzzleVerdict {
  /**
   * With it, what the solver sees after that action.
   */
  after?: View;
  /**
   * The best action, once it has been found or given up.
   */
  answer?: Candidate;
  correct: boolean;
  /**
   * What a wrong action allows, if that can be put simply.
   */
  drawback?: Message;
  /**
   * With it, the puzzle's position, for analysis.
   */
  position?: Position;
}
/**
 * A position in which one action is clearly the best.
 */
export interface PuzzleView {
  game: string;
  goal: Message;
  /**
   * From 1, the easiest, to 3.
   */
  grade: number;
  /**
   * The action that led here.
   */
  last?: PlayedAction;
  legal: string[];
  number: number;
  /**
   * Whether the reader's first answer was right; missing if they have given none.
   */
  solved?: boolean;
  /**
   * What the seat to act sees.
   */
  view: View;
}
/**
 * How a rating has moved.
 */
export interface RatingHistory {
  /**
   * The last 200 rated matches, oldest first.
   */
  points: RatingPoint[];
}
/**
 * A rating after a match.
 */
export interface RatingPoint {
  at: number;
  change: number;
  rating: number;
}
/**
 * All that is needed to replay a match and to check its deal.
 */
export interface Record {
  /**
   * Why it was aborted.
   */
  aborted?: AbortReason;
  /**
   * In an aborted match, the seat that declined or aborted it. Where it `expired` in play, the seat that
   * ran out of time or was gone before everyone had moved.
   */
  aborted_by?: Seat;
  actions: Entry[];
  allows: Allows;
  /**
   * It began from a position that its maker chose, and so many of its entries were played before that.
   */
  begun_at?: number;
  clock?: Clock;
  created_at: number;
  /**
   * In a card game, every card as dealt.
   */
  deal?: Deal;
  ended_at?: number;
  /**
   * With a `result`.
   */
  ending?: Ending;
  /**
   * What each seat added to the seed; empty where it gave none.
   */
  entropy: string[];
  /**
   * In the second leg, the first.
   */
  first_leg?: MatchId;
  /**
   * The version of this format.
   */
  format: number;
  frames?: Frames;
  game: string;
  /**
   * What the players are to achieve under the options in force.
   */
  goal?: Message;
  /**
   * How many hints each seat has had, once any has.
   */
  hints_used?: number[];
  /**
   * Who made the table. A pairing or a rematch has no host.
   */
  host?: PlayerId;
  id: MatchId;
  /**
   * The server was told which seed to use, so its deals can be foreseen.
   */
  insecure?: boolean;
  /**
   * While a tournament's table waits, when those who have not joined it forfeit.
   */
  join_by?: number;
  /**
   * In a friendly match of two legs, 1 or 2. The second is the first's `rematch`.
   */
  leg?: number;
  /**
   * With time odds, each seat's time at the start, in place of the clock's `initial_ms`.
   */
  odds_ms?: number[];
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  origin: Origin;
  /**
   * By seat; null for a free one.
   */
  players: (Sitter | null)[];
  rated: boolean;
  /**
   * The table that its players agreed to play next. Only they are told of it.
   */
  rematch?: MatchId;
  result?: Outcome;
  /**
   * The revision of the game's rules that it is played under.
   */
  revision: number;
  /**
   * In a tournament that has rounds, which this is in.
   */
  round?: number;
  /**
   * Another table with this deal has not ended, so there is no record yet. If the deal has secrets, only
   * this table's players get its view, its moves and its chat.
   */
  sealed?: boolean;
  seats: number;
  /**
   * The SHA-256 of the server's secret seed, in hex.
   */
  seed_hash: string;
  /**
   * How many entries it has.
   */
  seq: number;
  /**
   * The server's seed in hex, whose SHA-256 is `seed_hash`.
   */
  server_seed: string;
  /**
   * The server chose the deal, for this table and others. The players' entropy had no say in it.
   */
  shared_deal?: boolean;
  /**
   * The server chose a deal that its solver could solve.
   */
  solvable?: boolean;
  status: Status;
  /**
   * Each seat's bot's step, if any of them is a step with no name. That seat's `bot` is the nearest name.
   */
  steps?: (Step | null)[];
  /**
   * How many takebacks there have been. Over HTTP it may lag until the match is over.
   */
  takebacks_used?: number;
  /**
   * One for each entry.
   */
  times: EntryTime[];
  /**
   * The game's name with its variant's. Missing, like the goal, if this release does not know the rules.
   */
  title?: Message;
  tournament?: TournamentId;
  /**
   * The seat to act.
   */
  turn?: Seat;
  visibility: Visibility;
}
/**
 * A new password for an account, by its recovery code. It revokes every token, and uses the code up.
 */
export interface Recovery {
  /**
   * In any letter case, with or without its dashes.
   */
  code: string;
  name: string;
  password: string;
}
/**
 * A bot's verdict on a match. Each choice is judged by what its player could know.
 */
export interface Review {
  /**
   * The actions that were not taken back.
   */
  moves: ReviewedMove[];
  seats: ReviewedSeat[];
}
/**
 * One action of a review.
 */
export interface ReviewedMove {
  action: string;
  /**
   * At a turning point, the better action: each seat has up to three, where it lost a tenth or more.
   */
  better?: Candidate;
  by: Seat;
  /**
   * The mover's expected score before it, with the best play. In a patience it only compares actions.
   */
  chance: number;
  /**
   * At a turning point, what the action allowed, if that can be put simply.
   */
  drawback?: Message;
  /**
   * How much of that the action gave away.
   */
  loss: number;
  notation?: string;
  seq: number;
}
/**
 * How one seat played.
 */
export interface ReviewedSeat {
  /**
   * From 0 to 100, over the actions where it had a choice; missing if it had none.
   */
  accuracy?: number;
  /**
   * The sum of its actions' losses.
   */
  lost: number;
  /**
   * How much its expected score gained by the cards that were shown and the dice, or lost. Missing in a
   * patience, and where nothing is left to chance after the deal.
   */
  luck?: number;
}
/**
 * How far a review has come. Ask again until it has `review`.
 */
export interface ReviewState {
  /**
   * How many actions have been weighed, and of how many.
   */
  done: number;
  review?: Review;
  total: number;
}
/**
 * The pairings of one round.
 */
export interface Round {
  byes: PlayerId[];
  /**
   * The pairings that got no table, as a player had left.
   */
  forfeits: TournamentTable[];
  /**
   * The same, with their names.
   */
  named_byes: Player[];
  /**
   * With two legs, a second leg's table is added when the first ends.
   */
  tables: TournamentTable[];
}
/**
 * One table of a tournament.
 */
export interface TournamentTable {
  kind: ResultKind;
  /**
   * A forfeit may have none.
   */
  match?: MatchId;
  /**
   * The same, with their names.
   */
  named: Player[];
  /**
   * From 1, through the whole tournament.
   */
  number: number;
  /**
   * By seat.
   */
  players: PlayerId[];
  /**
   * By seat, once it has a result.
   */
  points: number[];
  round: number;
}
/**
 * A game's rules, variants and options.
 */
export interface RulesPage {
  /**
   * The page. Its diagrams are `<pre><code>` blocks of class `language-start` or `language-diagram`.
   */
  html: string;
  /**
   * For a card game, the terms that all of them share, in the same form.
   */
  terms_html?: string;
  title: string;
}
/**
 * A result that the organiser sets, or corrects. With neither member, the table gives nobody any points.
 */
export interface Ruling {
  /**
   * By seat, from 1. Seats that tie have the same.
   */
  places?: number[];
  /**
   * In a race, the player's score.
   */
  score?: number;
}
/**
 * Something to say.
 */
export interface Saying {
  text: string;
}
/**
 * A bot to seat.
 */
export interface SeatBot {
  level: Level;
  /**
   * Its step on the ladder, which takes the place of `level`.
   */
  step?: Step;
}
/**
 * A wish for an opponent. It lapses in 30 seconds unless it is sent again.
 */
export interface Seek {
  clock?: Clock;
  game: string;
  /**
   * A casual match has hints only if both players will have them.
   */
  hints?: boolean;
  options?: {
    [k: string]: OptionValue;
  };
  rated?: boolean;
}
/**
 * A token, and whose it is. The token is shown only this once.
 */
export interface Session {
  player: Player;
  /**
   * With an account that has just been made or recovered: its recovery code, shown only this once.
   */
  recovery_code?: string;
  token: string;
}
/**
 * A sign-in.
 */
export interface SignIn {
  /**
   * A guest's token. Their unfinished matches move to the account.
   */
  guest_token?: string;
  name: string;
  password: string;
}
/**
 * A time out of chat.
 */
export interface Silence {
  /**
   * From now, and at most a year. With 0 it ends.
   */
  for_ms: number;
}
/**
 * What a site says of itself, and what it allows. An empty text has not been set.
 */
export interface Site {
  /**
   * An account can be made without an invitation.
   */
  accounts: boolean;
  /**
   * The asker is an admin.
   */
  admin?: boolean;
  /**
   * The admins, so that their names can be marked. A stranger to a private site is told none.
   */
  admins?: PlayerId[];
  /**
   * Others than admins may write in chat.
   */
  chat: boolean;
  /**
   * Several nodes serve it, so a socket does well to name the match that it is for: `/ws?match=ID`.
   */
  cluster?: boolean;
  contact: string;
  /**
   * The ids of the games that new tables and tournaments may have. With none listed, all may.
   */
  games: string[];
  /**
   * Guests may play.
   */
  guests: boolean;
  /**
   * If there is a logo at `/api/site/logo`, a word that changes when it does.
   */
  logo?: string;
  name: string;
  /**
   * What the admins want everyone to know just now.
   */
  notice: string;
  /**
   * The privacy notice.
   */
  privacy: string;
  /**
   * Only accounts may see or do anything. A stranger is told no `welcome`, `contact` or `games`.
   */
  private: boolean;
  welcome: string;
}
/**
 * Changes to the site. What is left out stays as it is, and an empty text takes one away.
 */
export interface SiteChange {
  accounts?: boolean;
  chat?: boolean;
  contact?: string;
  /**
   * An empty list offers them all.
   */
  games?: string[];
  guests?: boolean;
  name?: string;
  notice?: string;
  privacy?: string;
  welcome?: string;
}
/**
 * One entrant's line of the standings.
 */
export interface Standing {
  /**
   * With duplicate deals, how many points they have made above the mean of the others who held the same cards.
   */
  above_same_cards?: number;
  bot?: Level;
  /**
   * In a Swiss, the first tie-break.
   */
  buchholz?: number;
  /**
   * Where it is in the standings, from 1. No two lines have the same, and 0 is not in them.
   */
  line: number;
  /**
   * The table that they are due at, or playing at.
   */
  match?: MatchId;
  /**
   * In an arena, they have won their last two, so their next counts double.
   */
  on_streak?: boolean;
  /**
   * A bot has an id in its tournament alone, no profile, and a name such as `Bot 2 (easy)`.
   */
  player: Player;
  /**
   * In a race, the sum of their scores.
   */
  points: number;
  /**
   * From 1. Those whom no tie-break parts share a rank.
   */
  rank: number;
  /**
   * In a rated tournament, their rating when they entered.
   */
  rating?: number;
  /**
   * Their row of the crosstable; in an arena, their last 50. A socket leaves it out.
   */
  results?: CrossResult[];
  /**
   * In a Swiss the second tie-break, and in a round robin the only one.
   */
  sonneborn_berger?: number;
  state: EntrantState;
  /**
   * In a race, the time that they have used, which is the tie-break.
   */
  time_ms?: number;
}
/**
 * One page of a list.
 */
export interface StandingPage {
  items: Standing[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * A match so far, as one reader may know it.
 */
export interface Story {
  /**
   * The reader's view before the last entry, less each face that is hidden now.
   */
  before?: View;
  entries: ToldEntry[];
}
/**
 * An entry, with what it did.
 */
export interface ToldEntry {
  /**
   * A game's action, or `resign`, `flag`, `abandon`, `takeback` or `agree` (to a draw).
   */
  action: string;
  /**
   * Who acted; for `flag` and `abandon`, the seat that loses by it.
   */
  by: Seat;
  /**
   * The action as the game's players write it, where they have a way of their own: SAN in the chess family.
   */
  notation?: string;
  /**
   * From 1.
   */
  seq: number;
  /**
   * The cards or pieces that left the game. A card has its face only if this viewer saw it go.
   */
  taken?: Piece[];
}
/**
 * Turns something on or off.
 */
export interface Switch {
  on: boolean;
}
/**
 * Results. At a table of several, all that is neither a win nor a first place shared without a winner is a loss.
 */
export interface Tally {
  draws: number;
  losses: number;
  wins: number;
}
/**
 * A tournament's terms, and how far it has come.
 */
export interface TournamentInfo {
  /**
   * A time control.
   */
  clock:
    | {
        increment_ms?: number;
        initial_ms: number;
      }
    | {
        days: number;
      };
  created_at: number;
  deals: Deals;
  double: boolean;
  duration_ms?: number;
  /**
   * When it ended, or in an arena, is to.
   */
  ends_at?: number;
  /**
   * How many are in its standings.
   */
  entrants: number;
  format: Format;
  game: string;
  id: TournamentId;
  /**
   * How many it needs to start, and to go on.
   */
  least_entrants: number;
  legs: number;
  /**
   * The asker's own line, if they have entered. Lists and sockets leave it out.
   */
  me?: Standing;
  name: string;
  /**
   * Between rounds, when the next is due.
   */
  next_round_at?: number;
  no_show_ms: number;
  /**
   * The server's time, to count down by. Lists and sockets leave it out.
   */
  now?: number;
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  organiser: Player;
  pause_ms: number;
  /**
   * The organiser is holding back the next pairings.
   */
  paused?: boolean;
  rated: boolean;
  /**
   * The latest round to have been paired; 0 before the first, and in an arena.
   */
  round: number;
  /**
   * How many there will be, once that is known.
   */
  rounds?: number;
  seats: number;
  /**
   * With duplicate deals, the `seed_hash` of each round's tables, up to the round after the latest.
   */
  seed_hashes?: string[];
  /**
   * When it started, or is to.
   */
  starts_at?: number;
  status: Status;
  /**
   * The game's name with its variant's, as its matches have it.
   */
  title?: Message;
  /**
   * It rises with every change.
   */
  version: number;
  visibility: Visibility;
}
/**
 * One page of a list.
 */
export interface TournamentInfoPage {
  items: TournamentInfo[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * One page of a list.
 */
export interface TournamentTablePage {
  items: TournamentTable[];
  /**
   * Pass it as `cursor` for the next page. The last page has none.
   */
  next?: string;
}
/**
 * What a check of a record found.
 */
export interface Verification {
  /**
   * What was checked, or the first thing that disagrees.
   */
  detail: Message;
  verdict: Verdict;
}
/**
 * News for one player.
 */
export interface Alert {
  kind: AlertKind;
  match?: MatchId;
  tournament?: TournamentId;
}
/**
 * What one seat has done, for all at the table to know.
 */
export interface Announcement {
  by: Seat;
  kind: AnnouncementKind;
  match: MatchId;
  /**
   * What was declined or withdrawn.
   */
  offer?: OfferKind;
  /**
   * Who was given time.
   */
  to?: Seat;
}
/**
 * Time for an opponent.
 */
export interface Gift {
  match: MatchId;
  /**
   * Whose clock gets it.
   */
  seat: Seat;
}
/**
 * What a socket asks for.
 */
export interface SocketSeek {
  wish: Seek;
}
/**
 * Which tournament a socket is to follow, or to stop following.
 */
export interface Following {
  tournament: TournamentId;
}
/**
 * Which match to follow as a spectator.
 */
export interface Spectating {
  match: MatchId;
}
/**
 * The clocks, as the message was sent.
 */
export interface Clocks {
  /**
   * By seat.
   */
  remaining_ms: number[];
  /**
   * Whose is running. None runs before the start, after the end, for a bot, or while the store is down.
   */
  running?: Seat;
}
/**
 * One entry as one viewer sees it. The parameters let the server write it without copying.
 */
export interface Diff {
  action: string;
  /**
   * Who acted; for `flag` and `abandon`, the seat that loses by it.
   */
  by: Seat;
  clocks?: Clocks;
  /**
   * With the entry that ends the match.
   */
  ending?: Ending;
  /**
   * The actions open to this viewer. Where it is missing there are none.
   */
  legal?: string[];
  match: MatchId;
  /**
   * The action as the game's players write it, where they have a way of their own: SAN in the chess family.
   */
  notation?: string;
  /**
   * A JSON Merge Patch (RFC 7386) on this viewer's last view.
   */
  patch: {
    [k: string]: unknown;
  };
  seq: number;
  status: Status;
  /**
   * The cards or pieces that left the game. A card has its face only if this viewer saw it go.
   */
  taken?: Piece[];
}
/**
 * A match as one viewer sees it.
 */
export interface MatchState {
  /**
   * Why it was aborted.
   */
  aborted?: AbortReason;
  /**
   * In an aborted match, the seat that declined or aborted it. Where it `expired` in play, the seat that
   * ran out of time or was gone before everyone had moved.
   */
  aborted_by?: Seat;
  allows: Allows;
  /**
   * It began from a position that its maker chose, and so many of its entries were played before that.
   */
  begun_at?: number;
  /**
   * The latest lines that this viewer may read.
   */
  chat: ChatLine[];
  clock?: Clock;
  clocks?: Clocks;
  created_at: number;
  ended_at?: number;
  /**
   * With a `result`.
   */
  ending?: Ending;
  /**
   * In the second leg, the first.
   */
  first_leg?: MatchId;
  game: string;
  /**
   * What the players are to achieve under the options in force.
   */
  goal?: Message;
  /**
   * How many hints each seat has had, once any has.
   */
  hints_used?: number[];
  /**
   * Who made the table. A pairing or a rematch has no host.
   */
  host?: PlayerId;
  id: MatchId;
  /**
   * The server was told which seed to use, so its deals can be foreseen.
   */
  insecure?: boolean;
  /**
   * While a tournament's table waits, when those who have not joined it forfeit.
   */
  join_by?: number;
  /**
   * In a friendly match of two legs, 1 or 2. The second is the first's `rematch`.
   */
  leg?: number;
  /**
   * The actions open to this viewer. Where it is missing there are none.
   */
  legal?: string[];
  match: MatchId;
  /**
   * With time odds, each seat's time at the start, in place of the clock's `initial_ms`.
   */
  odds_ms?: number[];
  offers: Offer[];
  /**
   * Every option, with the defaults filled in.
   */
  options: {
    [k: string]: OptionValue;
  };
  origin: Origin;
  /**
   * By seat; null for a free one.
   */
  players: (Sitter | null)[];
  presence: Presence;
  rated: boolean;
  /**
   * The table that its players agreed to play next. Only they are told of it.
   */
  rematch?: MatchId;
  result?: Outcome;
  /**
   * The revision of the game's rules that it is played under.
   */
  revision: number;
  /**
   * In a tournament that has rounds, which this is in.
   */
  round?: number;
  /**
   * Another table with this deal has not ended, so there is no record yet. If the deal has secrets, only
   * this table's players get its view, its moves and its chat.
   */
  sealed?: boolean;
  /**
   * The viewer's seat.
   */
  seat?: Seat;
  seats: number;
  /**
   * The SHA-256 of the server's secret seed, in hex.
   */
  seed_hash: string;
  /**
   * How many entries it has.
   */
  seq: number;
  /**
   * The server chose the deal, for this table and others. The players' entropy had no say in it.
   */
  shared_deal?: boolean;
  /**
   * The server chose a deal that its solver could solve.
   */
  solvable?: boolean;
  status: Status;
  /**
   * Each seat's bot's step, if any of them is a step with no name. That seat's `bot` is the nearest name.
   */
  steps?: (Step | null)[];
  /**
   * How many takebacks there have been. Over HTTP it may lag until the match is over.
   */
  takebacks_used?: number;
  /**
   * The game's name with its variant's. Missing, like the goal, if this release does not know the rules.
   */
  title?: Message;
  tournament?: TournamentId;
  /**
   * The seat to act.
   */
  turn?: Seat;
  /**
   * A waiting table has none.
   */
  view?: View;
  visibility: Visibility;
}
/**
 * An offer that stands. It takes effect when every seat still playing has agreed.
 */
export interface Offer {
  /**
   * Who has agreed, the maker too.
   */
  agreed: Seat[];
  /**
   * Who made it. A takeback goes back to this seat's last turn.
   */
  by: Seat;
  kind: OfferKind;
}
/**
 * Who is at a table.
 */
export interface Presence {
  /**
   * The seats that have been away so long that the others may claim against them.
   */
  gone: Seat[];
  /**
   * The seats with a socket watching, and the bots.
   */
  seats: Seat[];
  /**
   * How many other sockets are watching.
   */
  spectators: number;
}
/**
 * The top of a tournament's page.
 */
export interface TournamentView {
  /**
   * How many have not ended.
   */
  live_tables: number;
  /**
   * The first 20.
   */
  standings: Standing[];
  /**
   * The 20 tables that have not ended whose players stand highest.
   */
  tables: TournamentTable[];
  tournament: TournamentInfo;
}
/**
 * A tournament's chat.
 */
export interface TournamentChat {
  /**
   * The latest lines. They replace all that the client held.
   */
  lines: ChatLine[];
  tournament: TournamentId;
}
