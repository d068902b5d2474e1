//! The names by which this server may be reached, and the one that it gives out in links.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use avalanche_rules::notation::Excerpt;
use axum::http::{Uri, uri::Authority};

/// The address at which others reach a server, such as `https://chess.example.org`.
///
/// ```
/// use avalanche_server::PublicUrl;
///
/// let url: PublicUrl = "https://Chess.Example.org:443/".parse()?;
/// assert_eq!(url.to_string(), "https://chess.example.org");
/// assert!("https://example.org/chess".parse::<PublicUrl>().is_err());
/// # Ok::<(), avalanche_server::ParsePublicUrlError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    origin: String,
    host: String,
}

/// Text that cannot be a server's public address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not a server's URL: write the scheme and the host with no path, as in https://chess.example.org"
)]
pub struct ParsePublicUrlError(Excerpt);

impl FromStr for PublicUrl {
    type Err = ParsePublicUrlError;

    fn from_str(text: &str) -> Result<PublicUrl, ParsePublicUrlError> {
        let parse = || {
            let uri: Uri = text.trim().to_lowercase().parse().ok()?;
            let (scheme, host) = (uri.scheme_str()?, uri.host()?);
            let usual_port = [("http", 80), ("https", 443)].into_iter().find(|&(name, _)| name == scheme)?.1;
            let port = uri.port_u16().map_or(String::new(), |port| format!(":{port}"));
            let is_bare =
                uri.path() == "/" && uri.query().is_none() && *uri.authority()? == format!("{host}{port}");
            let port = if uri.port_u16() == Some(usual_port) { "" } else { &port };
            (is_bare && !host.is_empty())
                .then(|| PublicUrl { origin: format!("{scheme}://{host}{port}"), host: host.into() })
        };
        parse().ok_or_else(|| ParsePublicUrlError(Excerpt::new(text)))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.origin)
    }
}

pub struct Site {
    pub address: SocketAddr,
    pub public_url: Option<PublicUrl>,
}

impl Site {
    /// The address for a browser on this computer.
    pub fn local_url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                [127, 0, 0, 1].into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        format!("http://{address}")
    }

    pub fn is_loopback_only(&self) -> bool {
        self.public_url.as_ref().map_or(self.address.ip().is_loopback(), |url| is_loopback(&url.host))
    }

    /// Another site can point a name of its own at this server, but not a numeric address.
    pub fn serves_host(&self, host: &Authority) -> bool {
        let name = host.host().to_lowercase();
        let is_own_address = |ip: IpAddr| ip.is_unspecified() || !self.address.ip().is_loopback();
        !host.as_str().contains('@')
            && (is_loopback(&name)
                || numeric(&name).is_some_and(is_own_address)
                || self.public_url.as_ref().is_some_and(|url| url.host == name))
    }

    pub fn is_own_origin(&self, origin: &str, host: &Authority) -> bool {
        let is_public = |url: &PublicUrl| url.origin.eq_ignore_ascii_case(origin);
        match &self.public_url {
            Some(url) if url.host.eq_ignore_ascii_case(host.host()) && !is_loopback(&url.host) => {
                is_public(url)
            }
            url => {
                origin.eq_ignore_ascii_case(&format!("http://{host}")) || url.as_ref().is_some_and(is_public)
            }
        }
    }

    /// Whether a request came by way of the public address, and that has TLS.
    pub fn is_secure(&self, host: &Authority, is_forwarded: bool) -> bool {
        let is_public = |url: &PublicUrl| is_forwarded || url.host.eq_ignore_ascii_case(host.host());
        self.public_url.as_ref().is_some_and(|url| url.origin.starts_with("https:") && is_public(url))
    }

    /// How links in mail begin. It never comes from a request, whose sender could point a reset link at themselves.
    pub fn mailed_link_base(&self) -> String {
        self.address.to_string().parse().map_or_else(|_| self.local_url(), |host| self.link_base(&host))
    }

    /// How links for other devices begin, given the `Host` that their sender uses.
    pub fn link_base(&self, host: &Authority) -> String {
        if let Some(url) = &self.public_url {
            return url.origin.clone();
        }
        let is_only_local =
            is_loopback(host.host()) || numeric(host.host()).is_some_and(|ip| ip.is_unspecified());
        match (is_only_local && self.address.ip().is_unspecified()).then(network_address).flatten() {
            Some(ip) => format!("http://{}", SocketAddr::new(ip, self.address.port())),
            None => format!("http://{host}"),
        }
    }
}

fn numeric(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || numeric(host).is_some_and(|ip| ip.is_loopback())
}

/// This computer's address on its network.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().map(|interface| (interface.ip(), interface.is_oper_up())))
}

/// Of addresses, each with whether its interface is up. Home routers use 192.168, and container bridges 172.
fn likeliest(interfaces: impl IntoIterator<Item = (IpAddr, bool)>) -> Option<IpAddr> {
    let addresses = interfaces.into_iter().filter_map(|interface| match interface {
        (IpAddr::V4(ip), true) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    addresses.min_by_key(|ip| (ip.octets()[0] != 192, ip.octets()[0] == 172)).map(IpAddr::V4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_names_no_interface_that_is_down() {
        let [bridge, docker, wifi] = [[192, 168, 122, 1], [172, 17, 0, 1], [10, 0, 0, 7]].map(IpAddr::from);
        assert_eq!(likeliest([(bridge, false), (docker, true), (wifi, true)]), Some(wifi));
        assert_eq!(likeliest([(bridge, false), ([127, 0, 0, 1].into(), true)]), None);
    }
}
