//! What the page and a server say about one's own account.

use crate::live::ShownRating;

requests! {
    pub struct Credentials {
        pub name: String,
        pub password: String,
    }

    pub struct NewAccount {
        pub name: String,
        pub password: String,
        /// Whether a program plays for it. This never changes.
        pub bot: Option<bool>,
    }

    pub struct NewPassword {
        pub password: String,
        pub new_password: String,
    }

    pub struct NewEmail {
        pub password: String,
        /// Absent to have none.
        pub email: Option<String>,
    }

    pub struct Password {
        pub password: String,
    }

    pub struct ResetRequest {
        /// A name, or an e-mail address.
        pub who: String,
    }

    pub struct Reset {
        pub token: String,
        pub new_password: String,
    }

    pub struct Confirmation {
        pub token: String,
    }

    pub struct MailSwitch {
        pub on: bool,
    }

    pub struct NewVacation {
        /// 0 ends a vacation.
        pub days: u32,
    }

    /// As `PushSubscription.toJSON()` gives it.
    pub struct NewSubscription {
        pub endpoint: String,
        pub keys: SubscriptionKeys,
    }

    pub struct SubscriptionKeys {
        pub p256dh: String,
        pub auth: String,
    }

    pub struct NewReport {
        pub text: String,
    }
}

answers! {
    /// What this server's club offers, and the visitor's account in it.
    pub struct Membership {
        pub account: Option<OwnAccount>,
        /// False where only this computer can reach the server.
        pub open_to_others: bool,
        pub sign_ups: bool,
        pub sends_mail: bool,
        /// The `applicationServerKey` of a push subscription.
        pub push_key: String,
    }

    pub struct OwnAccount {
        pub name: String,
        pub rating: ShownRating,
        pub email: Option<String>,
        pub email_confirmed: bool,
        /// Whether reminders go by mail.
        pub mail: bool,
        /// Whether this session gets push messages.
        pub push: bool,
        pub vacation_until: Option<u64>,
        pub vacation_days_left: u32,
        pub blocked: Vec<String>,
    }

    pub struct SessionView {
        pub id: u64,
        /// The `User-Agent` that began it.
        pub agent: String,
        pub created: u64,
        /// To the hour.
        pub last_used: u64,
        pub current: bool,
    }
}
