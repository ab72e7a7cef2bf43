//! A connection URL, with the parameters and the environment variables that libpq reads.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fmt};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio_postgres::config::{Config, Host, SslMode};

use super::tls::{Check, Tls};

/// The variable that gives each parameter, unless the URL does.
const VARIABLES: [(&str, &str); 19] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcrl", "PGSSLCRL"),
    ("require_auth", "PGREQUIREAUTH"),
];

const UNREADABLE: &str =
    "the URL cannot be read: check its settings, and percent-encode any of @ : / ? # % in the password";

/// However it is printed, the password is left out.
#[derive(Debug, Clone)]
pub(crate) struct PostgresUrl {
    pub(super) config: Config,
    pub(super) tls: Tls,
}

type Parameters = BTreeMap<String, String>;

impl PostgresUrl {
    /// Reads what follows `postgres://`.
    pub(in crate::server::store) fn read(rest: &str) -> Result<Self, String> {
        Self::read_in(rest, |variable| env::var(variable).ok())
    }

    fn read_in(rest: &str, environment: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let (server, query) = rest.split_once('?').unwrap_or((rest, ""));
        let named: Config = format!("postgres://{server}").parse().or(Err(UNREADABLE))?;
        let mut parameters = parameters(query)?;
        for (name, variable) in VARIABLES.into_iter().filter(|&(name, _)| !names(server, &named, name)) {
            if let Some(value) = environment(variable).filter(|value| !value.is_empty()) {
                parameters.entry(name.to_owned()).or_insert(value);
            }
        }
        let (mode, tls) = take_tls(&mut parameters)?;

        // The driver would take a port beside the host's for that of a second host.
        let server =
            match parameters.get("port").filter(|_| named.get_hosts().len() == 1 && !names(server, &named, "port")) {
                Some(_) => with_port(server, &parameters.remove("port").unwrap_or_default()),
                None => server.to_owned(),
            };
        let settings: Vec<_> = parameters
            .iter()
            .filter_map(|(name, value)| for_driver(name, value).transpose())
            .collect::<Result<_, _>>()?;
        let mut config: Config = format!("postgres://{server}?{}", settings.join("&")).parse().or(Err(UNREADABLE))?;
        config.ssl_mode(mode);
        if config.get_application_name().is_none() {
            config.application_name("fourinarow");
        }
        // Firewalls forget a silent connection after a few minutes.
        if !parameters.contains_key("keepalives_idle") {
            config.keepalives_idle(Duration::from_secs(60));
        }
        Ok(Self { config, tls })
    }
}

/// A `?` in a password makes the rest of it look like parameters, which an error must then not name.
fn parameters(query: &str) -> Result<Parameters, &'static str> {
    let read = |setting: &str| {
        let (name, value) = setting.split_once('=')?;
        let value = percent_decode_str(value).decode_utf8().ok()?;
        name.bytes()
            .all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
            .then(|| (name.to_owned(), value.into_owned()))
    };
    query.split('&').filter(|setting| !setting.is_empty()).map(read).collect::<Option<_>>().ok_or(UNREADABLE)
}

/// Whether the part of a URL before its `?` gives a parameter.
fn names(server: &str, named: &Config, parameter: &str) -> bool {
    match parameter {
        "host" | "hostaddr" => !named.get_hosts().is_empty(),
        "port" => authority(server).rsplit(['@', ']']).next().is_some_and(|host| host.contains(':')),
        "dbname" => named.get_dbname().is_some(),
        "user" => named.get_user().is_some_and(|user| !user.is_empty()),
        "password" => named.get_password().is_some(),
        _ => false,
    }
}

fn authority(server: &str) -> &str {
    let host_starts = server.find('@').unwrap_or(0);
    &server[..server[host_starts..].find('/').map_or(server.len(), |slash| host_starts + slash)]
}

fn with_port(server: &str, port: &str) -> String {
    let (authority, path) = server.split_at(authority(server).len());
    format!("{authority}:{port}{path}")
}

/// The driver knows little of libpq's TLS parameters, so they are all read here.
fn take_tls(parameters: &mut Parameters) -> Result<(SslMode, Tls), String> {
    let mut take = |name: &str| parameters.remove(name).filter(|value| !value.is_empty());
    let roots = take("sslrootcert");
    let wants_system = roots.as_deref() == Some("system");
    let roots = roots.filter(|_| !wants_system).map(PathBuf::from);
    let (mode, check) = match take("sslmode").as_deref() {
        _ if wants_system => (SslMode::Require, Check::Host),
        Some("disable") => (SslMode::Disable, Check::Nothing),
        None | Some("allow" | "prefer") => {
            (SslMode::Prefer, if roots.is_some() { Check::Authority } else { Check::Nothing })
        }
        Some("require") => (SslMode::Require, if roots.is_some() { Check::Authority } else { Check::Nothing }),
        // Anyone can get some certificate from the system's authorities, so with those the host is checked too.
        Some("verify-ca") if roots.is_some() => (SslMode::Require, Check::Authority),
        Some("verify-ca" | "verify-full") => (SslMode::Require, Check::Host),
        Some(_) => return Err("`sslmode` must be disable, allow, prefer, require, verify-ca or verify-full".into()),
    };
    let identity = match (take("sslcert"), take("sslkey")) {
        (Some(certificate), key) => Some((PathBuf::from(&certificate), PathBuf::from(key.unwrap_or(certificate)))),
        (None, Some(_)) => return Err("`sslkey` needs `sslcert`".into()),
        (None, None) => None,
    };
    Ok((mode, Tls { check, roots, identity }))
}

/// A parameter as the driver spells it; `None` for one that asks only for what is done anyway.
fn for_driver(name: &str, value: &str) -> Result<Option<String>, String> {
    let known_as = match (name, value.to_ascii_lowercase().as_str()) {
        ("gssencmode", "disable" | "prefer") | ("client_encoding", "utf8" | "utf-8" | "unicode" | "auto") => {
            return Ok(None);
        }
        ("pgbouncer" | "fallback_application_name", _) | ("sslsni", "1") | ("sslcompression", "0") => return Ok(None),
        ("gssencmode", _) => {
            return Err("`gssencmode` can only be disable or prefer, since GSSAPI is not supported".into());
        }
        ("client_encoding", _) => return Err("`client_encoding` can only be UTF8".into()),
        ("keepalives_count", _) => "keepalives_retries",
        _ => name,
    };
    let setting = format!("{known_as}={}", utf8_percent_encode(value, NON_ALPHANUMERIC));
    match format!("postgres://?{setting}").parse::<Config>() {
        Ok(_) => Ok(Some(setting)),
        Err(_) => Err(format!("the parameter `{name}` is not supported, or not with that value")),
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An `@` that was not encoded leaves the end of the password in front of the host.
        let shown = |text: &'_ str| text.rsplit('@').next().unwrap_or_default().to_owned();
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => shown(host),
            _ => "localhost".to_owned(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", shown(self.config.get_dbname().unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rest: &str, variables: &[(&str, &str)]) -> Result<PostgresUrl, String> {
        PostgresUrl::read_in(rest, |wanted| {
            variables.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn the_environment_fills_in_what_the_url_leaves_out() {
        let variables =
            [("PGPASSWORD", "p&s %"), ("PGPORT", "6432"), ("PGUSER", "other"), ("PGSSLMODE", "verify-full")];
        let PostgresUrl { config, tls } = read("me@db/x", &variables).unwrap();
        assert_eq!(
            (config.get_user(), config.get_password(), config.get_ports()),
            (Some("me"), Some(&b"p&s %"[..]), &[6432][..])
        );
        assert_eq!((config.get_ssl_mode(), tls.check), (SslMode::Require, Check::Host));

        let PostgresUrl { config, tls } = read("me:mine@db:1/x?sslmode=disable", &variables).unwrap();
        assert_eq!(
            (config.get_password(), config.get_ports(), tls.check),
            (Some(&b"mine"[..]), &[1][..], Check::Nothing)
        );
    }

    #[test]
    fn each_parameter_is_honoured_or_named() {
        let url =
            read("db/x?sslmode=allow&gssencmode=disable&client_encoding=UTF8&keepalives_count=3&pgbouncer=true", &[]);
        assert_eq!(url.unwrap().config.get_keepalives_retries(), Some(3));
        for setting in [
            "gssencmode=require",
            "client_encoding=LATIN1",
            "sslcrl=a",
            "sslmode=on",
            "connect_timeout=x",
            "colour=red",
        ] {
            let name = setting.split('=').next().unwrap();
            assert!(read(&format!("db/x?{setting}"), &[]).unwrap_err().contains(&format!("`{name}`")), "{setting}");
        }
    }
}
