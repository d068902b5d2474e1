//! Mail, by SMTP.

use std::{
    fmt,
    time::{Duration, Instant},
};

use lettre::{
    Address, Message, SmtpTransport, Transport,
    message::{
        Mailbox,
        header::{ContentType, HeaderName, HeaderValue},
    },
};

use super::carrier::{Carrier, Delivery};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    rate_limit::RateLimit,
    secret::{TokenHash, new_token},
    store::{Channel, Outgoing, Store, StoreError},
};

const PATIENCE: Duration = Duration::from_secs(30);

/// How a server sends mail.
///
/// ```
/// use avalanche_server::Mail;
///
/// let mail = Mail::new("smtps://club:secret@mail.example.org", "Avalanche club <club@example.org>")?;
/// assert!(!format!("{mail:?}").contains("secret"));
/// assert!(Mail::new("mail.example.org", "club@example.org").is_err());
/// # Ok::<(), avalanche_server::ParseMailError>(())
/// ```
#[derive(Clone)]
pub struct Mail {
    url: String,
    from: Mailbox,
}

/// Settings with which no mail can be sent. It never repeats the URL, which may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseMailError(&'static str);

impl Mail {
    /// `url` is `smtps://USER:PASSWORD@HOST`, `smtp://USER:PASSWORD@HOST?tls=required` for STARTTLS, or
    /// `smtp://HOST:PORT` with no encryption. `from` is an address, with or without a name.
    pub fn new(url: &str, from: &str) -> Result<Mail, ParseMailError> {
        SmtpTransport::from_url(url.trim()).map_err(|_| {
            ParseMailError(
                "the SMTP URL cannot be read: write smtps://USER:PASSWORD@HOST, \
                 smtp://USER:PASSWORD@HOST?tls=required or smtp://HOST:PORT",
            )
        })?;
        let from = (from.trim().parse())
            .map_err(|_| ParseMailError("the sender is not an e-mail address, such as club@example.org"))?;
        Ok(Mail { url: url.trim().into(), from })
    }
}

impl fmt::Debug for Mail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mail").field("from", &self.from.to_string()).finish_non_exhaustive()
    }
}

pub fn checked_address(typed: &str) -> ApiResult<String> {
    let typed = typed.trim();
    let is_plain = typed.len() <= 254 && !typed.contains(|c: char| c.is_control() || "\"[ <>,".contains(c));
    let address = typed.parse::<Address>().ok().filter(|address| is_plain && address.domain().contains('.'));
    Ok(address.ok_or_else(|| ApiError::bad_request("that is not an e-mail address"))?.to_string())
}

pub struct Mailer {
    mail: Mail,
    base: String,
    reminders: RateLimit<u64>,
}

impl Mailer {
    pub fn new(mail: Mail, base: String) -> Mailer {
        Mailer {
            mail,
            base,
            reminders: RateLimit::new(limits::REMINDER_MAILS_AN_HOUR, Duration::from_secs(3600)),
        }
    }

    fn write(
        &self,
        outgoing: &Outgoing,
        (to, key): &(String, String),
        fragment: &str,
    ) -> Result<Message, String> {
        let (Mailer { mail, base, .. }, Outgoing { id, reminder, created, name, .. }) = (self, outgoing);
        let stop = format!("{base}/stop-mail/{key}");
        let header = |name, value: &str| HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into());
        let to = to.parse().map_err(|_| "the address cannot be read")?;
        let body = format!(
            "{}\n\n{base}{}{fragment}\n\n-- \nAvalanche chess, for the account {name}. To stop its reminders to this address:\n{stop}\n",
            reminder.text, reminder.path,
        );
        // The same at each attempt, so that a reader drops the copy that a crash may cause. A link is new each time.
        let attempt = if fragment.is_empty() { 0 } else { fastrand::u32(..) };
        Message::builder()
            .from(mail.from.clone())
            .to(Mailbox::new(None, to))
            .subject(format!("Avalanche chess: {}", reminder.title))
            .message_id(Some(format!("<{id}.{created}.{attempt}@{}>", mail.from.email.domain())))
            .raw_header(header("List-Unsubscribe", &format!("<{stop}>")))
            .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click"))
            .raw_header(header("Auto-Submitted", "auto-generated"))
            .header(ContentType::TEXT_PLAIN)
            .body(body)
            .map_err(|error| error.to_string())
    }

    async fn send(&self, message: Message) -> Delivery {
        let url = self.mail.url.clone();
        let send = move || SmtpTransport::from_url(&url)?.timeout(Some(PATIENCE)).build().send(&message);
        // A server's own words may repeat the address, which the log must not hold.
        let cause = |error: &lettre::transport::smtp::Error| {
            error
                .status()
                .map_or_else(|| error.to_string(), |code| format!("the SMTP server answered {code}"))
        };
        match tokio::task::spawn_blocking(send).await {
            Ok(Ok(_)) => Delivery::Done,
            Ok(Err(error)) if error.is_permanent() => Delivery::Refused(cause(&error)),
            Ok(Err(error)) => Delivery::Failed(cause(&error)),
            Err(error) => Delivery::Failed(error.to_string()),
        }
    }
}

impl Carrier for Mailer {
    const CHANNEL: Channel = Channel::Mail;
    const AT_ONCE: usize = 2;

    async fn deliver(&self, store: &Store, outgoing: &Outgoing) -> Result<Delivery, StoreError> {
        let (Some(to), account) = (&outgoing.mail, outgoing.reminder.account) else {
            return Ok(Delivery::Done);
        };
        let mut fragment = String::new();
        if let Some(life) = outgoing.reminder.kind.link_life() {
            let token = new_token();
            if !store.add_link(outgoing.id, TokenHash::of(&token), life).await? {
                return Ok(Delivery::Done);
            }
            fragment = format!("#{token}");
        } else if outgoing.attempts == 0
            && let Err(wait) = self.reminders.spend(account, 1, Instant::now())
        {
            return Ok(Delivery::Later(wait + Duration::from_secs(1)));
        }
        Ok(match self.write(outgoing, to, &fragment) {
            Ok(message) => self.send(message).await,
            Err(cause) => Delivery::Refused(cause),
        })
    }
}
