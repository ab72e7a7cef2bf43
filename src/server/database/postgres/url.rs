//! Reading a `postgres://` URL, and the `PG` environment variables that fill in what it leaves out.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fmt};

use percent_encoding::percent_decode_str;
use tokio_postgres::config::{Config, Host, SslMode};

use super::tls::{Connector, Tls, Verify};

/// The variable for each setting. Settings that we do not support are listed too, so that they are refused by name.
const VARIABLES: [(&str, &str); 30] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("passfile", "PGPASSFILE"),
    ("service", "PGSERVICE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslkey", "PGSSLKEY"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslsni", "PGSSLSNI"),
    ("sslcompression", "PGSSLCOMPRESSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
];

const UNREADABLE: &str =
    "the URL cannot be read: check its settings, and percent-encode any of @ : / ? # % in the password";

/// Where a PostgreSQL database is, and how to connect to it. Printing it never shows the password.
#[derive(Debug, Clone)]
pub(crate) struct PostgresUrl {
    config: Config,
    tls: Tls,
}

type Settings = BTreeMap<String, String>;

impl PostgresUrl {
    /// Reads what follows `postgres://`.
    pub(crate) fn read(rest: &str) -> Result<Self, String> {
        Self::read_with(rest, |variable| env::var(variable).ok())
    }

    fn read_with(rest: &str, environment: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let from_environment =
            VARIABLES.iter().filter_map(|&(name, variable)| Some((name.into(), environment(variable)?)));
        // Firewalls forget a connection that has been silent for a few minutes, hence the keepalives.
        let defaults = [("application_name", "fourinarow"), ("keepalives_idle", "60")];
        let mut settings: Settings = (defaults.into_iter().map(|(name, value)| (name.into(), value.into())))
            .chain(from_environment)
            .chain(settings_in(rest).ok_or(UNREADABLE)?)
            .filter(|(_, value): &(_, String)| !value.is_empty())
            .collect();
        // The driver starts TLS only if it has a host name, and an address serves as one.
        let host = settings.get("hostaddr").map_or(default_host(), String::as_str).to_owned();
        settings.entry("host".into()).or_insert(host);

        let (mode, tls) = take_tls(&mut settings)?;
        let spelt: Result<String, _> = settings.iter().map(|(name, value)| spell_for_driver(name, value)).collect();
        let mut config: Config = spelt?.parse().or(Err(UNREADABLE))?;
        // PostgreSQL offers no TLS on a Unix socket, where nobody can listen in.
        let uses_tcp =
            !config.get_hostaddrs().is_empty() || config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)));
        config.ssl_mode(if uses_tcp { mode } else { SslMode::Disable });
        Ok(Self { config, tls })
    }

    /// Reads the certificates and the key that the URL names.
    pub(crate) fn connector(&self) -> Result<Connector, String> {
        Connector::new(self.config.clone(), &self.tls)
    }
}

/// Splits `user:password@host:port,host:port/dbname?name=value&name=value`, of which any part may be missing.
fn settings_in(url: &str) -> Option<Vec<(String, String)>> {
    let (url, query) = url.split_once('?').unwrap_or((url, ""));
    let (credentials, url) = url.rsplit_once('@').unwrap_or(("", url));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (servers, dbname) = url.split_once('/').unwrap_or((url, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = (servers.split(','))
        .map(|server| server.rsplit_once(':').filter(|_| !server.ends_with(']')).unwrap_or((server, "")))
        .map(|(host, port)| (host.trim_matches(['[', ']']), port))
        .unzip();
    let host = hosts.join(",");
    let port = if ports.concat().is_empty() { String::new() } else { ports.join(",") };

    let parts = [("user", user), ("password", password), ("host", &host), ("port", &port), ("dbname", dbname)];
    let parameters = query.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('='));
    (parts.into_iter().map(Some).chain(parameters))
        .map(|setting| {
            // A `?` in a password makes the rest of it look like a setting, which an error must not then name.
            let (name, value) =
                setting.filter(|(name, _)| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_'))?;
            Some((name.to_owned(), percent_decode_str(value).decode_utf8().ok()?.into_owned()))
        })
        .collect()
}

/// The local server's socket: where Linux distributions put it, or else where PostgreSQL itself does.
fn default_host() -> &'static str {
    let folders = ["/var/run/postgresql", "/tmp"];
    folders.into_iter().find(|folder| cfg!(unix) && Path::new(folder).is_dir()).unwrap_or("localhost")
}

/// Takes out the TLS settings, most of which the driver does not know.
fn take_tls(settings: &mut Settings) -> Result<(SslMode, Tls), String> {
    let roots = settings.remove("sslrootcert");
    let wants_system_roots = roots.as_deref() == Some("system");
    let roots = roots.filter(|_| !wants_system_roots);
    let issuer_if_given = if roots.is_some() { Verify::Issuer } else { Verify::Nothing };
    let (mode, verify) = match settings.remove("sslmode").as_deref() {
        _ if wants_system_roots => (SslMode::Require, Verify::IssuerAndHost),
        Some("disable") => (SslMode::Disable, Verify::Nothing),
        None | Some("allow" | "prefer") => (SslMode::Prefer, issuer_if_given),
        Some("require") => (SslMode::Require, issuer_if_given),
        // Anyone can get some certificate from a public authority, so without `sslrootcert` the host is checked too.
        Some("verify-ca") if roots.is_some() => (SslMode::Require, Verify::Issuer),
        Some("verify-ca" | "verify-full") => (SslMode::Require, Verify::IssuerAndHost),
        Some(_) => return Err("`sslmode` must be disable, allow, prefer, require, verify-ca or verify-full".into()),
    };
    let certificate = settings.remove("sslcert");
    let key = settings.remove("sslkey");
    if certificate.is_none() && key.is_some() {
        return Err("`sslkey` needs `sslcert`".into());
    }
    Ok((mode, Tls { verify, roots, certificate, key }))
}

/// A setting in the driver's `name='value'` form, or nothing if it asks only for what we do anyway.
fn spell_for_driver(name: &str, value: &str) -> Result<String, String> {
    let driver_name = match (name, value.to_ascii_lowercase().as_str()) {
        ("pgbouncer" | "fallback_application_name", _)
        | ("gssencmode", "disable" | "prefer")
        | ("client_encoding", "utf8" | "utf-8" | "unicode" | "auto")
        | ("sslcompression" | "requiressl", "0")
        | ("sslsni", "1")
        | ("sslcertmode", "allow")
        | ("sslnegotiation", "postgres")
        | ("ssl_min_protocol_version", "tlsv1" | "tlsv1.1" | "tlsv1.2")
        | ("ssl_max_protocol_version", "tlsv1.3") => return Ok(String::new()),
        ("keepalives_count", _) => "keepalives_retries",
        _ => name,
    };
    let spelt = format!("{driver_name}='{}' ", value.replace('\\', r"\\").replace('\'', r"\'"));
    // The driver accepts `sslnegotiation=direct`, but our TLS does not announce the protocol as that needs.
    if name != "sslnegotiation" && spelt.parse::<Config>().is_ok() {
        return Ok(spelt);
    }
    if name == "port" {
        return Err(UNREADABLE.into());
    }
    let variable = VARIABLES.iter().find(|(known, _)| *known == name);
    let variable = variable.map(|(_, variable)| format!(" (or {variable})")).unwrap_or_default();
    Err(format!("the setting `{name}`{variable} is not supported, or not with that value"))
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => host,
            _ => "localhost",
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rest: &str, variables: &[(&str, &str)]) -> Result<PostgresUrl, String> {
        PostgresUrl::read_with(rest, |wanted| {
            variables.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn the_environment_fills_in_what_the_url_leaves_out() {
        let variables =
            [("PGPASSWORD", r"p&s %'\"), ("PGPORT", "6432"), ("PGUSER", "other"), ("PGSSLMODE", "verify-full")];
        let PostgresUrl { config, tls } = read("me@db/x", &variables).unwrap();
        assert_eq!(
            (config.get_user(), config.get_password(), config.get_ports()),
            (Some("me"), Some(&br"p&s %'\"[..]), &[6432][..])
        );
        assert_eq!((config.get_ssl_mode(), tls.verify), (SslMode::Require, Verify::IssuerAndHost));

        let PostgresUrl { config, tls } = read("me:m%40ne@db:1/x?sslmode=disable", &variables).unwrap();
        assert_eq!(
            (config.get_password(), config.get_ports(), tls.verify),
            (Some(&b"m@ne"[..]), &[1][..], Verify::Nothing)
        );
    }

    #[test]
    fn each_host_keeps_its_own_port() {
        let config = read("[::1],db:1,[::2]:2/x", &[]).unwrap().config;
        assert_eq!(config.get_hosts(), ["::1", "db", "::2"].map(|host| Host::Tcp(host.into())));
        assert_eq!(config.get_ports(), [5432, 1, 2]);
    }

    #[test]
    fn each_setting_is_honoured_or_refused_by_name() {
        let url =
            read("db/x?sslmode=allow&gssencmode=disable&client_encoding=UTF8&keepalives_count=3&pgbouncer=true", &[]);
        assert_eq!(url.unwrap().config.get_keepalives_retries(), Some(3));
        for setting in [
            "gssencmode=require",
            "client_encoding=LATIN1",
            "sslcrl=a",
            "sslnegotiation=direct",
            "ssl_min_protocol_version=TLSv1.3",
            "sslmode=on",
            "connect_timeout=x",
            "colour=red",
        ] {
            let name = setting.split('=').next().unwrap();
            assert!(read(&format!("db/x?{setting}"), &[]).unwrap_err().contains(&format!("`{name}`")), "{setting}");
        }
        for variable in ["PGSSLCRLDIR", "PGSERVICE", "PGPASSFILE", "PGREQUIREPEER", "PGREQUIRESSL"] {
            assert!(read("db/x", &[(variable, "1")]).unwrap_err().contains(variable), "{variable}");
        }
    }
}
