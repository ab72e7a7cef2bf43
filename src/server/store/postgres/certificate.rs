//! The certificates that libpq accepts and the web's rules do not: those of X.509 version 1, those that are their own
//! root, and those that name their host only as the common name. PostgreSQL's manual shows how to make all three.

use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, Error, RootCertStore};
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{self, Decode, Encode};
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};

type Algorithm = &'static dyn SignatureVerificationAlgorithm;

pub(super) struct Certificate<'a> {
    bytes: &'a CertificateDer<'a>,
    parsed: x509_cert::Certificate,
}

impl<'a> Certificate<'a> {
    pub(super) fn read(bytes: &'a CertificateDer<'a>) -> Result<Self, Error> {
        Ok(Self { bytes, parsed: x509_cert::Certificate::from_der(bytes).map_err(bad_encoding)? })
    }

    pub(super) fn public_key(&self) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
        Ok(self.parsed.tbs_certificate.subject_public_key_info.to_der().map_err(bad_encoding)?.into())
    }

    /// Checks that its key made a signature, by one of these algorithms.
    pub(super) fn has_signed(
        &self,
        message: &[u8],
        signature: &[u8],
        algorithms: impl Iterator<Item = Algorithm>,
    ) -> Result<(), Error> {
        let key = &self.parsed.tbs_certificate.subject_public_key_info;
        let kind = contents(&key.algorithm)?;
        let mut fitting = algorithms.filter(|algorithm| *algorithm.public_key_alg_id() == kind[..]);
        let is_valid =
            fitting.any(|it| it.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok());
        if is_valid { Ok(()) } else { Err(CertificateError::BadSignature.into()) }
    }

    /// The common name counts only if there are no alternative names.
    pub(super) fn names(&self, host: &ServerName) -> Result<(), Error> {
        let own = &self.parsed.tbs_certificate;
        if own.get::<SubjectAltName>().map_err(bad_encoding)?.is_some() {
            return verify_server_name(&ParsedCertificate::try_from(self.bytes)?, host);
        }
        let host = host.to_str();
        let is_host = |name: &[u8]| match (name.strip_prefix(b"*."), host.split_once('.')) {
            (Some(domain), Some((_, own_domain))) => domain.eq_ignore_ascii_case(own_domain.as_bytes()),
            _ => name.eq_ignore_ascii_case(host.as_bytes()),
        };
        let common_name =
            own.subject.0.iter().flat_map(|part| part.0.iter()).find(|attribute| attribute.oid == COMMON_NAME);
        if common_name.is_some_and(|name| is_host(name.value.value())) {
            Ok(())
        } else {
            Err(CertificateError::NotValidForName.into())
        }
    }

    fn is_current(&self, now: UnixTime) -> Result<(), Error> {
        let validity = self.parsed.tbs_certificate.validity;
        match now.as_secs() {
            now if now < validity.not_before.to_unix_duration().as_secs() => Err(CertificateError::NotValidYet.into()),
            now if now > validity.not_after.to_unix_duration().as_secs() => Err(CertificateError::Expired.into()),
            _ => Ok(()),
        }
    }

    const fn is_version_1(&self) -> bool {
        matches!(self.parsed.tbs_certificate.version, x509_cert::Version::V1)
    }

    /// Whether it may sign a certificate for any name.
    fn is_free_authority(&self) -> bool {
        let own = &self.parsed.tbs_certificate;
        let is_authority =
            self.is_version_1() || matches!(own.get::<BasicConstraints>(), Ok(Some((_, basic))) if basic.ca);
        is_authority && matches!(own.get::<NameConstraints>(), Ok(None))
    }
}

#[derive(Debug)]
pub(super) struct Authorities {
    roots: Vec<CertificateDer<'static>>,
    store: RootCertStore,
    algorithms: &'static [Algorithm],
}

impl Authorities {
    pub(super) fn new(roots: Vec<CertificateDer<'static>>, algorithms: &'static [Algorithm]) -> Self {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(roots.iter().cloned());
        Self { roots, store, algorithms }
    }

    /// A certificate of version 1 must be signed by a root itself, with no intermediates.
    pub(super) fn vouch_for(
        &self,
        server: &Certificate,
        intermediates: &[CertificateDer],
        now: UnixTime,
    ) -> Result<(), Error> {
        if self.roots.iter().any(|root| root[..] == server.bytes[..]) {
            return server.is_current(now);
        }
        if !server.is_version_1() {
            let parsed = ParsedCertificate::try_from(server.bytes)?;
            return verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &self.store,
                intermediates,
                now,
                self.algorithms,
            );
        }
        let signed = server.parsed.tbs_certificate.to_der().map_err(bad_encoding)?;
        let method = contents(&server.parsed.signature_algorithm)?;
        let has_issued = |root: Certificate| {
            let algorithms = self.algorithms.iter().copied().filter(|it| *it.signature_alg_id() == method[..]);
            root.parsed.tbs_certificate.subject == server.parsed.tbs_certificate.issuer
                && root.is_free_authority()
                && root.has_signed(&signed, server.parsed.signature.raw_bytes(), algorithms).is_ok()
        };
        if self.roots.iter().flat_map(Certificate::read).any(has_issued) {
            server.is_current(now)
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }
}

/// What is inside a value's outermost tag, which is how rustls names an algorithm.
fn contents(value: &impl Encode) -> Result<Vec<u8>, Error> {
    value.to_der().and_then(|bytes| Ok(AnyRef::from_der(&bytes)?.value().to_vec())).map_err(bad_encoding)
}

fn bad_encoding(_: der::Error) -> Error {
    CertificateError::BadEncoding.into()
}
