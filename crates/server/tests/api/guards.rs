use std::{io::Write, net::TcpListener, thread, time::Duration};

use avalanche_server::{PublicUrl, Server};
use serde_json::json;

use crate::support::Site;

fn public_site() -> Site {
    Site::with(|config| {
        config.public_url = Some("https://Chess.Example/".parse().unwrap());
        config.max_new_games = 2;
    })
}

#[test]
fn another_sites_page_is_refused() {
    let site = Site::new();
    let (visitor, url) = (site.visitor(), site.url());
    let live = format!("/api/games/{}/live", visitor.create(json!({})).id);
    for origin in ["https://other.example", "null", "http://127.0.0.1:1", &format!("{url}.other.example")] {
        visitor.send("POST", "/api/games", &[("origin", origin)], b"{}").refused(403, "another site");
        visitor.send("GET", "/internal/my-games", &[("origin", origin)], b"").refused(403, "another site");
        assert_eq!(visitor.socket(&live, &[("origin", origin)]).err(), Some(403));
    }
    assert_eq!(visitor.listed("").len(), 1);
    visitor.send("POST", "/api/games", &[("origin", &url)], b"{}").json(201);
    assert!(visitor.socket(&live, &[("origin", &url)]).is_ok());
}

#[test]
fn only_given_host_names_are_served() {
    let (plain, public) = (Site::new(), public_site());
    let status = |site: &Site, host| site.visitor().send("GET", "/api/health", &[("host", host)], b"").status;
    for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example", "other@localhost"] {
        assert_eq!([status(&plain, host), status(&public, host)], [403, 403], "{host}");
    }
    for host in ["localhost", "LOCALHOST:8000", "127.0.0.1:8000", "[::1]:8000"] {
        assert_eq!([status(&plain, host), status(&public, host)], [200, 200], "{host}");
    }
    assert_eq!([status(&plain, "chess.example"), status(&public, "chess.example")], [403, 200]);
}

#[test]
fn a_public_url_makes_links_and_limits_each_client_behind_the_proxy() {
    let site = public_site();
    let create = |origin, client| {
        let headers = [("host", "chess.example"), ("origin", origin), ("x-forwarded-for", client)];
        site.visitor().send("POST", "/api/games", &headers, b"{}")
    };
    create("http://chess.example", "192.0.2.1").refused(403, "another site");
    let reply = create("https://chess.example", "192.0.2.1");
    assert!(reply.header("set-cookie").ends_with("HttpOnly; SameSite=Lax; Secure"));
    let id = reply.json(201)["id"].as_str().unwrap().to_owned();
    let link = site.visitor().get(&format!("/internal/games/{id}/invitation")).json(200);
    assert_eq!(
        (&link["url"], &link["loopback_only"]),
        (&json!(format!("https://chess.example/game/{id}")), &json!(false))
    );
    assert!(link["qr_svg"].as_str().unwrap().starts_with("<svg"));

    create("https://chess.example", "192.0.2.1").json(201);
    create("https://chess.example", "192.0.2.9, 192.0.2.1").refused(429, "too many new games");
    create("https://chess.example", "192.0.2.2").json(201);
}

#[test]
fn a_public_url_is_a_scheme_and_a_host() {
    assert_eq!("https://a.example:443".parse::<PublicUrl>().unwrap().to_string(), "https://a.example");
    assert_eq!("http://[::1]:81/".parse::<PublicUrl>().unwrap().to_string(), "http://[::1]:81");
    for bad in [
        "",
        "a.example",
        "ftp://a.example",
        "https://a.example/chess",
        "https://u@a.example",
        "http://a:99999",
    ] {
        assert!(bad.parse::<PublicUrl>().is_err(), "{bad}");
    }
}

#[test]
fn every_refusal_is_json() {
    let site = Site::new();
    let visitor = site.visitor();
    let game = format!("/api/games/{}", visitor.create(json!({})).id);
    visitor.get("/api/nothing").refused(404, "no such route");
    visitor.get("/api/games").refused(405, "method");
    visitor.get("/api/games/%ff").refused(404, "no such game");
    visitor.get(&format!("{game}?after=soon")).refused(400, "after");
    visitor.get(&format!("{game}/live")).refused(400, "upgrade");
    visitor.send("POST", "/api/games", &[], b"{\"name\": \"\xff\"}").refused(400, "bad JSON");
    visitor.send("POST", "/api/games", &[], b"{} {}").refused(400, "trailing");
    visitor.send("POST", "/api/games", &[], &[b' '; 3 << 20]).refused(413, "16 KB");
    let chunked = [("transfer-encoding", "chunked")];
    visitor.send("POST", "/api/games", &chunked, &[b' '; 20 << 10]).refused(413, "16 KB");
}

#[test]
fn a_connection_outlasts_a_body_that_is_not_needed_or_says_that_it_will_not() {
    let site = Site::new();
    let mut stream = site.begin_post("/api/games/nothing/resign", "Content-Length: 2\r\n\r\n");
    thread::sleep(Duration::from_millis(100));
    stream.write_all(b"{}GET /api/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    let answers = std::io::read_to_string(stream).unwrap();
    assert!(answers.starts_with("HTTP/1.1 404") && answers.contains("HTTP/1.1 200"), "{answers}");

    for path in ["/api/games", "/internal/nothing"] {
        assert_eq!(site.visitor().send("POST", path, &[], &[b' '; 20 << 10]).header("connection"), "close");
    }
}

#[test]
fn a_busy_port_is_left_for_another_only_where_allowed() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut site = Site::with(|config| config.listen = busy.local_addr().unwrap());
    assert_ne!(site.url(), format!("http://{}", site.config.listen));
    site.stop();
    site.config.any_port = false;
    let error = Server::start(&site.config).err().unwrap().to_string();
    assert!(error.starts_with(&format!("cannot listen on {}", site.config.listen)), "{error}");
}

#[test]
fn the_page_is_served_with_its_policy_for_every_screen() {
    let site = Site::new();
    let visitor = site.visitor();
    let page = visitor.get("/game/anything");
    assert!(page.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
    if let Some(cause) = avalanche_web::why_no_page() {
        return page.refused(404, cause);
    }
    assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"));
    assert!(page.header("set-cookie").starts_with("avalanche_visitor="));
    let shared = visitor.send("GET", "/", &[("host", "localhost:7")], b"");
    assert!(shared.text().contains(r#"property="og:image" content="http://localhost:7/preview.png""#));
    let file = |header, value: &str| visitor.send("GET", "/licences.txt", &[(header, value)], b"");
    assert_eq!(file("if-none-match", visitor.get("/licences.txt").header("etag")).status, 304);
    let encoding = |accepted| file("accept-encoding", accepted).header("content-encoding").to_owned();
    assert_eq!([encoding("br, gzip"), encoding("gzip;q=0")], ["gzip", ""]);
    assert_eq!(["/nowhere", "/review", "/puzzles"].map(|path| visitor.get(path).status), [404, 404, 200]);
    visitor.get("/assets/nothing.js").refused(404, "no such file");
}
