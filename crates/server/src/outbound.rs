//! Requests that we make. Those to an address that a player has given must not reach the server's own network.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
};

use ureq::{
    Agent,
    config::{Config, ConfigBuilder},
    http::Uri,
    tls::TlsConfig,
    typestate::AgentScope,
    unversioned::{
        resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver},
        transport::{DefaultConnector, NextTimeout},
    },
};

/// With TLS, and with a refusal as an answer like any other.
pub fn config() -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "the other provider is a far larger C library")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
    Agent::config_builder().tls_config(tls).http_status_as_error(false)
}

/// It checks the very addresses that it connects to, so a name cannot change its answer in between.
pub fn public_only(config: ConfigBuilder<AgentScope>) -> Agent {
    Agent::with_parts(
        config.https_only(true).build(),
        DefaultConnector::new(),
        PublicOnly(DefaultResolver::default()),
    )
}

/// What can be told without looking a name up.
pub fn may_be_public(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_end_matches('.').to_ascii_lowercase();
    let is_public_name = |(_, last): (&str, &str)| {
        last.starts_with(|c: char| c.is_ascii_alphabetic())
            && !["localhost", "local", "internal", "lan", "arpa"].contains(&last)
    };
    let address = host.trim_matches(['[', ']']).parse();
    uri.scheme_str() == Some("https")
        && uri.port_u16().is_none_or(|port| port == 443)
        && uri.authority().is_some_and(|authority| !authority.as_str().contains('@'))
        && address.map_or_else(|_| host.rsplit_once('.').is_some_and(is_public_name), is_public)
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => is_public_v4(ip),
        // Global unicast, less the protocols' own blocks, which tunnel to any IPv4 address, and those for examples.
        IpAddr::V6(ip) => match ip.segments() {
            [0x2001, ..0x200 | 0xdb8, ..] | [0x2002 | 0x3fff, ..] => false,
            [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public_v4(Ipv4Addr::from_bits(ip.to_bits() as u32)),
            [first, ..] => first >> 13 == 1,
        },
    }
}

fn is_public_v4(ip: Ipv4Addr) -> bool {
    let is_reserved =
        matches!(ip.octets(), [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
    !(is_reserved || ip.is_private() || ip.is_loopback() || ip.is_link_local() || ip.is_documentation())
}

#[derive(Debug)]
struct PublicOnly<R>(R);

impl<R: Resolver> Resolver for PublicOnly<R> {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = self.0.resolve(uri, config, timeout)?;
        let is_allowed = addresses.iter().all(|address| is_public(address.ip()));
        is_allowed.then_some(addresses).ok_or_else(|| ureq::Error::BadUri("its address is not public".into()))
    }
}

/// None of these connects anywhere, or looks up a name.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_public_https_addresses_pass() {
        let passes = |url: &str| url.parse().is_ok_and(|uri| may_be_public(&uri));
        for url in [
            "https://push.example.org/a?b",
            "https://push.example.org:443/",
            "https://8.8.8.8/",
            "https://[2600::1]/",
        ] {
            assert!(passes(url), "{url}");
        }
        let hosts = "localhost LOCALHOST. a.localhost printer.local db.internal intranet 127.0.0.1 127.1 2130706433 \
            0x7f.0.0.1 0x7f.0x1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 198.18.0.1 192.0.2.1 224.0.0.1 \
            255.255.255.255 [::1] [::] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1] [fd00::1] \
            [fe80::1] [ff02::1] push.example.org:8443 user@push.example.org";
        for host in hosts.split_whitespace() {
            assert!(!passes(&format!("https://{host}/")), "{host}");
        }
        assert!(!passes("http://push.example.org/") && !passes("/path") && !passes(""));
    }

    #[derive(Debug)]
    struct Answers(&'static str);

    impl Resolver for Answers {
        fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
            let mut addresses = self.empty();
            self.0.split(' ').for_each(|ip| addresses.push((ip.parse::<IpAddr>().unwrap(), 443).into()));
            Ok(addresses)
        }
    }

    #[test]
    fn a_name_passes_only_if_all_its_addresses_do() {
        let resolves = |answers| {
            let timeout = NextTimeout::default();
            let uri = Uri::from_static("https://push.example.org/");
            PublicOnly(Answers(answers)).resolve(&uri, &config().build(), timeout).is_ok()
        };
        assert_eq!(["8.8.8.8 2600::1", "10.0.0.1", "8.8.8.8 ::1"].map(resolves), [true, false, false]);
    }
}
