#include "actors/discovery.hpp"

#include <cmath>

#include <gmock/gmock.h>
#include <messages.pb.h>

namespace palestra::test {
namespace {

// The addresses of other machines are those reserved for documentation. Nothing is sent to them.
const Enquirer near{"127.0.0.1", true};
const Enquirer far{"learner.example", false};

std::string listed(const std::string& connects_from, const std::string& bound, const Enquirer& enquirer) {
  const auto target = scrape_address({.metrics = net::Address::parse(bound), .address = connects_from}, enquirer);
  return target ? target->text() : "";
}

TEST(Discovery, AWorkerOnEveryAddressIsListedWhereItConnectsFrom) {
  EXPECT_EQ(listed("203.0.113.7", "0.0.0.0:9464", near), "203.0.113.7:9464");
  EXPECT_EQ(scrape_address({.metrics = {{"[::]", 9}}, .address = "2001:db8::7"}, far).value_or(net::Address{}).text(),
            "[2001:db8::7]:9");
  EXPECT_EQ(listed("2001:db8::7", "0.0.0.0:9464", near), "") << "it does not listen on IPv6";
}

TEST(Discovery, AWorkerOnTheLearnersMachineIsListedAsPrometheusReachesThatMachine) {
  EXPECT_EQ(listed("127.0.0.1", "0.0.0.0:9465", near), "127.0.0.1:9465");
  EXPECT_EQ(listed("127.0.0.1", "0.0.0.0:9465", far), "learner.example:9465");
}

TEST(Discovery, AWorkerOnItsLoopbackIsListedOnlyToAPrometheusThatSharesIt) {
  EXPECT_EQ(listed("127.0.0.1", "127.0.0.1:9465", near), "127.0.0.1:9465");
  EXPECT_EQ(listed("127.0.0.1", "127.0.0.1:9465", far), "");
  EXPECT_EQ(listed("203.0.113.7", "127.0.0.1:9465", near), "");
}

TEST(Discovery, AWorkerCannotNameAnotherMachine) {
  EXPECT_EQ(listed("203.0.113.7", "203.0.113.7:80", near), "203.0.113.7:80");
  EXPECT_EQ(listed("203.0.113.7", "203.0.113.8:80", near), "");
  EXPECT_EQ(listed("127.0.0.1", "203.0.113.8:80", near), "");
}

TEST(Profile, TextIsCutShortAndMadePlain) {
  pb::Profile profile;
  profile.set_host("a\n\x1b\xff");
  profile.set_processor(std::string(100'000, 'x'));
  const transport::RemoteProcess process = transport::read_profile(profile);
  EXPECT_EQ(process.machine.host, "a???");
  EXPECT_EQ(process.machine.processor, std::string(128, 'x'));
  EXPECT_FALSE(process.metrics);
}

TEST(Profile, ImpossibleNumbersAndAddressesAreRefused) {
  const auto read = [](const std::string& host, std::uint32_t port, std::uint32_t cpus, double megabytes) {
    pb::Profile profile;
    profile.set_metrics_host(host);
    profile.set_metrics_port(port);
    profile.set_cpus(cpus);
    profile.set_megabytes(megabytes);
    return transport::read_profile(profile).metrics.value_or(net::Address{}).text();
  };
  EXPECT_EQ(read("::1", 80, 4, 1000), "[::1]:80");
  EXPECT_EQ(read("::ffff:203.0.113.7", 80, 4, 1000), "203.0.113.7:80");
  EXPECT_THROW(read("a.name.example", 80, 4, 1000), std::runtime_error);
  EXPECT_THROW(read("::1", 65536, 4, 1000), std::runtime_error);
  EXPECT_THROW(read("::1", 80, UINT32_MAX, 1000), std::runtime_error);
  EXPECT_THROW(read("::1", 80, 4, NAN), std::runtime_error);
}

}  // namespace
}  // namespace palestra::test
