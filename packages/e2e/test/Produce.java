import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Usage: Produce BROKERS TOPIC CODEC...   Sends the lines of standard input once with each codec, as its key. */
public class Produce {
  public static void main(String[] args) throws Exception {
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().toList();
    for (var codec : List.of(args).subList(2, args.length)) {
      Map<String, Object> settings = Map.of(
          "bootstrap.servers", args[0],
          "compression.type", codec,
          "batch.size", 900_000,
          "linger.ms", 1000,
          "max.request.size", 100_000_000,
          "buffer.memory", 100_000_000);
      try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
        var sent = lines.stream().map(line -> producer.send(new ProducerRecord<>(args[1], codec, line))).toList();
        producer.flush();
        for (var one : sent) one.get();
      }
    }
  }
}
